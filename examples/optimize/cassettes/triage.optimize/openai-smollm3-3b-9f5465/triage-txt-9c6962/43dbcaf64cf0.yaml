# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 12, temperature: 0}
    messages:
    - content: Is this note from a tenant urgent or routine? A kitchen drawer sticks sometimes.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: length
        index: 0
        message: {role: assistant, content: 'To determine if the note is urgent or routine, we need'}
      created: 1799101850
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 55
        total_tokens: 67
        prompt_tokens_details: {cached_tokens: 40}
      id: chatcmpl-rtoCXFy505AfTQ7B0UGrm79GgYHoLNiH
      timings:
        cache_n: 40
        prompt_n: 15
        prompt_ms: 248.284
        prompt_per_token_ms: 16.552266666666664
        prompt_per_second: 60.41468640750109
        predicted_n: 12
        predicted_ms: 463.696
        predicted_per_token_ms: 42.15418181818182
        predicted_per_second: 23.722438839239498
  usage: {model: smollm3-3b, input: 55, output: 12, cached: 40}
  seconds: 0.72
