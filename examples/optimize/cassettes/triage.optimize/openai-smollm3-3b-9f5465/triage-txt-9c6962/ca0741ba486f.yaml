# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
clock:
  zone: Etc/UTC
  readings:
  - function: '__create_fn__.<locals>.__init__'
    times: ['2027-01-04T22:30:49.597172Z']
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 12, temperature: 0}
    messages:
    - content: Is this note from a tenant urgent or routine? The front door will not lock and it is nearly midnight.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: length
        index: 0
        message: {role: assistant, content: 'Based on the information provided, the note seems to be urgent'}
      created: 1799101849
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 61
        total_tokens: 73
        prompt_tokens_details: {cached_tokens: 0}
      id: chatcmpl-RhYDdXbegF7CUeTrC6H6DmYMQgV0f83t
      timings:
        cache_n: 0
        prompt_n: 61
        prompt_ms: 661.878
        prompt_per_token_ms: 10.850459016393444
        prompt_per_second: 92.1619996434388
        predicted_n: 12
        predicted_ms: 467.327
        predicted_per_token_ms: 42.484272727272725
        predicted_per_second: 23.53812212861658
  usage: {model: smollm3-3b, input: 61, output: 12}
  seconds: 1.13
