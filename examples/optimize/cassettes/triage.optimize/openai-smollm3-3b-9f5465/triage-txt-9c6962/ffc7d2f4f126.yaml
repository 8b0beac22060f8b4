# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 12, temperature: 0}
    messages:
    - content: Is this note from a tenant urgent or routine? The windows on the landing are due for a clean.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: length
        index: 0
        message: {role: assistant, content: 'To determine if the note is urgent or routine, we need'}
      created: 1799102284
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 60
        total_tokens: 72
        prompt_tokens_details: {cached_tokens: 41}
      id: chatcmpl-Ur05Ycl9BMw1mLlF1Q7Zr3ujgM1ENECc
      timings:
        cache_n: 41
        prompt_n: 19
        prompt_ms: 254.832
        prompt_per_token_ms: 13.41221052631579
        prompt_per_second: 74.55892509574936
        predicted_n: 12
        predicted_ms: 479.368
        predicted_per_token_ms: 43.57890909090909
        predicted_per_second: 22.946880058744014
  usage: {model: smollm3-3b, input: 60, output: 12, cached: 41}
  seconds: 0.76
