# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 12, temperature: 0}
    messages:
    - content: Is this note from a tenant urgent or routine? The fuse box is hot and smells of burning.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: length
        index: 0
        message: {role: assistant, content: 'Based on the information provided, the note from the tenant indicates'}
      created: 1799102283
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 59
        total_tokens: 71
        prompt_tokens_details: {cached_tokens: 41}
      id: chatcmpl-fCtQTRgsFl1R0j6y2UUiaJuv3m2uM25t
      timings:
        cache_n: 41
        prompt_n: 18
        prompt_ms: 237.318
        prompt_per_token_ms: 13.184333333333335
        prompt_per_second: 75.84759689530503
        predicted_n: 12
        predicted_ms: 478.387
        predicted_per_token_ms: 43.48972727272727
        predicted_per_second: 22.993935872003213
  usage: {model: smollm3-3b, input: 59, output: 12, cached: 41}
  seconds: 0.72
