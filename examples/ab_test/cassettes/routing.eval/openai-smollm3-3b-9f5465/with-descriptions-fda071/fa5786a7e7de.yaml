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

        Message: My card was charged twice for the same ride.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: 'Billing: Charges, prices, refunds and receipts.'}
      created: 1799101711
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 11
        prompt_tokens: 106
        total_tokens: 117
        prompt_tokens_details: {cached_tokens: 36}
      id: chatcmpl-ZivgrWJTKJiuHkLlIMEWEpbFRgrtP7Ry
      timings:
        cache_n: 36
        prompt_n: 70
        prompt_ms: 740.427
        prompt_per_token_ms: 10.577528571428571
        prompt_per_second: 94.54004243497334
        predicted_n: 11
        predicted_ms: 447.907
        predicted_per_token_ms: 44.7907
        predicted_per_second: 22.326063222945834
  usage: {model: smollm3-3b, input: 106, output: 11, cached: 36}
  seconds: 1.19
