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

        Message: The app says my profile is locked after too many attempts.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: 'Account: Profile Locking Issue'}
      created: 1799101735
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 7
        prompt_tokens: 108
        total_tokens: 115
        prompt_tokens_details: {cached_tokens: 88}
      id: chatcmpl-qH2jvE7riZEA9KZxCxNDT97cCTgIpqVM
      timings:
        cache_n: 88
        prompt_n: 20
        prompt_ms: 215.476
        prompt_per_token_ms: 10.7738
        prompt_per_second: 92.81776160686108
        predicted_n: 7
        predicted_ms: 281.482
        predicted_per_token_ms: 46.91366666666667
        predicted_per_second: 21.31575020782856
  usage: {model: smollm3-3b, input: 108, output: 7, cached: 88}
  seconds: 0.5
