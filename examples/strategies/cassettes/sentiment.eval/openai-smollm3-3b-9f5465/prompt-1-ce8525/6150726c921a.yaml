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
        Is this review positive, negative or neutral? Answer with that one word.

        Review: I wanted to love this novel, but I gave up halfway.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Negative}
      created: 1799101246
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 2
        prompt_tokens: 69
        total_tokens: 71
        prompt_tokens_details: {cached_tokens: 47}
      id: chatcmpl-FddgDPeMaezJmtUFPwnIkxBPTdlvG9vu
      timings:
        cache_n: 47
        prompt_n: 22
        prompt_ms: 280.958
        prompt_per_token_ms: 12.770818181818184
        prompt_per_second: 78.3035186753892
        predicted_n: 2
        predicted_ms: 44.671
        predicted_per_token_ms: 44.671
        predicted_per_second: 22.38588793624499
  usage: {model: smollm3-3b, input: 69, output: 2, cached: 47}
  seconds: 0.33
