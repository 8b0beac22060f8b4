# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 12, temperature: 0}
    messages:
    - content: Is this note from a tenant urgent or routine? The bathroom tap drips about once a minute.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: length
        index: 0
        message: {role: assistant, content: To determine if the note about the dripping bathroom tap is urgent}
      created: 1799102291
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 59
        total_tokens: 71
        prompt_tokens_details: {cached_tokens: 41}
      id: chatcmpl-CqtID3luipT6eL2j58o8EllfdoHUYQyR
      timings:
        cache_n: 41
        prompt_n: 18
        prompt_ms: 222.785
        prompt_per_token_ms: 12.376944444444444
        prompt_per_second: 80.79538568575084
        predicted_n: 12
        predicted_ms: 484.885
        predicted_per_token_ms: 44.08045454545454
        predicted_per_second: 22.685791476329438
  usage: {model: smollm3-3b, input: 59, output: 12, cached: 41}
  seconds: 0.71
