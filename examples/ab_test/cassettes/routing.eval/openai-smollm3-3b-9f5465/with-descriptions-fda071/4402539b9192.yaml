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

        Message: I can't sign in since I changed my phone number.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Account}
      created: 1799101713
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 2
        prompt_tokens: 108
        total_tokens: 110
        prompt_tokens_details: {cached_tokens: 88}
      id: chatcmpl-qI9vdsboji1BmmxBMCuzWsEwI81lfxA7
      timings:
        cache_n: 88
        prompt_n: 20
        prompt_ms: 228.572
        prompt_per_token_ms: 11.4286
        prompt_per_second: 87.49978125054687
        predicted_n: 2
        predicted_ms: 44.604
        predicted_per_token_ms: 44.604
        predicted_per_second: 22.419513944937673
  usage: {model: smollm3-3b, input: 108, output: 2, cached: 88}
  seconds: 0.28
