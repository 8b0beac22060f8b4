# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 12, temperature: 0}
    messages:
    - content: Is this note from a tenant urgent or routine? The name on my letterbox is misspelt.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: length
        index: 0
        message: {role: assistant, content: To determine if the note from the tenant is urgent or routine}
      created: 1799101851
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 60
        total_tokens: 72
        prompt_tokens_details: {cached_tokens: 41}
      id: chatcmpl-wyDyizWWTCQo6Vqs0J87BLz7nY6BIJ2K
      timings:
        cache_n: 41
        prompt_n: 19
        prompt_ms: 258.741
        prompt_per_token_ms: 13.617947368421051
        prompt_per_second: 73.4325058649383
        predicted_n: 12
        predicted_ms: 466.281
        predicted_per_token_ms: 42.38918181818182
        predicted_per_second: 23.590924785697894
  usage: {model: smollm3-3b, input: 60, output: 12, cached: 41}
  seconds: 0.73
