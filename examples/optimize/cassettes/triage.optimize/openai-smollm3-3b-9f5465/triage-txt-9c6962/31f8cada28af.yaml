# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 12, temperature: 0}
    messages:
    - content: Is this note from a tenant urgent or routine? The carbon monoxide alarm keeps sounding.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: length
        index: 0
        message: {role: assistant, content: The note from a tenant about the carbon monoxide alarm sounding}
      created: 1799102281
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 57
        total_tokens: 69
        prompt_tokens_details: {cached_tokens: 41}
      id: chatcmpl-qejJKYyT4MpcsNfQDssJNh1pMadeWYGC
      timings:
        cache_n: 41
        prompt_n: 16
        prompt_ms: 180.518
        prompt_per_token_ms: 11.282375
        prompt_per_second: 88.63382045003823
        predicted_n: 12
        predicted_ms: 464.714
        predicted_per_token_ms: 42.24672727272727
        predicted_per_second: 23.670472591744602
  usage: {model: smollm3-3b, input: 57, output: 12, cached: 41}
  seconds: 0.65
