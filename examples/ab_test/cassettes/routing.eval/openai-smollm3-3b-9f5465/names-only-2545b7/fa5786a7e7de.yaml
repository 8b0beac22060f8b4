# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
clock:
  zone: Etc/UTC
  readings:
  - function: '__create_fn__.<locals>.__init__'
    times: ['2027-01-04T22:28:30.122389Z']
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 400, temperature: 0}
    messages:
    - content: |-
        Route this message to one desk: billing, repairs, lost or account.
        Answer with the desk's name only.

        Message: My card was charged twice for the same ride.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Billing}
      created: 1799101709
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 2
        prompt_tokens: 74
        total_tokens: 76
        prompt_tokens_details: {cached_tokens: 0}
      id: chatcmpl-ccxAyosQ4hhd8Bem6dzs66XIk6tGCcuX
      timings:
        cache_n: 0
        prompt_n: 74
        prompt_ms: 795.988
        prompt_per_token_ms: 10.756594594594596
        prompt_per_second: 92.96622562149177
        predicted_n: 2
        predicted_ms: 45.465
        predicted_per_token_ms: 45.465
        predicted_per_second: 21.994941163532385
  usage: {model: smollm3-3b, input: 74, output: 2}
  seconds: 0.85
