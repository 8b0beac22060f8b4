# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 400, temperature: 0}
    messages:
    - content: |-
        Route this message to one desk.
        billing: charges, prices, refunds and receipts.
        repairs: a bike or dock that is broken.
        lost: belongings that a rider left behind or found.
        account: signing in and personal details.
        Answer with the desk's name only.

        Message: I lost access to the email address I registered with.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: 'lost: email access issue'}
      created: 1799101731
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 6
        prompt_tokens: 107
        total_tokens: 113
        prompt_tokens_details: {cached_tokens: 87}
      id: chatcmpl-wyVoajrpFMIQeaa9GDVyKPUXB4AqEHJ0
      timings:
        cache_n: 87
        prompt_n: 20
        prompt_ms: 218.184
        prompt_per_token_ms: 10.9092
        prompt_per_second: 91.66575000916657
        predicted_n: 6
        predicted_ms: 221.852
        predicted_per_token_ms: 44.370400000000004
        predicted_per_second: 22.53754755422534
  usage: {model: smollm3-3b, input: 107, output: 6, cached: 87}
  seconds: 0.44
