# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 12, temperature: 0}
    messages:
    - content: Is this note from a tenant urgent or routine? The balcony railing has come away from the wall.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: length
        index: 0
        message: {role: assistant, content: To determine if the note about the balcony railing coming away from}
      created: 1799101856
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 59
        total_tokens: 71
        prompt_tokens_details: {cached_tokens: 41}
      id: chatcmpl-ZGDohqLAjufCS7j1KLeQtJzSXpXULfBv
      timings:
        cache_n: 41
        prompt_n: 18
        prompt_ms: 217.412
        prompt_per_token_ms: 12.078444444444445
        prompt_per_second: 82.79211819034828
        predicted_n: 12
        predicted_ms: 464.159
        predicted_per_token_ms: 42.19627272727273
        predicted_per_second: 23.698775635073325
  usage: {model: smollm3-3b, input: 59, output: 12, cached: 41}
  seconds: 0.69
