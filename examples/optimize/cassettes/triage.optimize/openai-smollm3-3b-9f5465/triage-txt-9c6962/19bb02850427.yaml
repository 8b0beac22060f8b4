# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 12, temperature: 0}
    messages:
    - content: Is this note from a tenant urgent or routine? The wallpaper is peeling in one corner.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: length
        index: 0
        message: {role: assistant, content: To determine if the note about peeling wallpaper is urgent or}
      created: 1799101878
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 58
        total_tokens: 70
        prompt_tokens_details: {cached_tokens: 40}
      id: chatcmpl-2itZ1UqZETihKMVUDWqboD5yAQjjPSF1
      timings:
        cache_n: 40
        prompt_n: 18
        prompt_ms: 247.113
        prompt_per_token_ms: 13.7285
        prompt_per_second: 72.84116982918746
        predicted_n: 12
        predicted_ms: 1066.775
        predicted_per_token_ms: 96.97954545454546
        predicted_per_second: 10.31145274308078
  usage: {model: smollm3-3b, input: 58, output: 12, cached: 40}
  seconds: 1.32
