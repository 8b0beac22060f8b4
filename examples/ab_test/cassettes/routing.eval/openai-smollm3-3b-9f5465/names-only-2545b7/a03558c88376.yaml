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
        Route this message to one desk: billing, repairs, lost or account.
        Answer with the desk's name only.

        Message: Could I have a receipt for March? My employer needs it.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Billing}
      created: 1799101719
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 2
        prompt_tokens: 77
        total_tokens: 79
        prompt_tokens_details: {cached_tokens: 55}
      id: chatcmpl-ZA5rsQRHkCtecYJ2GxUqnvo1rCDfJfL5
      timings:
        cache_n: 55
        prompt_n: 22
        prompt_ms: 276.225
        prompt_per_token_ms: 12.555681818181819
        prompt_per_second: 79.64521676169788
        predicted_n: 2
        predicted_ms: 44.524
        predicted_per_token_ms: 44.524
        predicted_per_second: 22.45979696343545
  usage: {model: smollm3-3b, input: 77, output: 2, cached: 55}
  seconds: 0.33
