# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 12, temperature: 0}
    messages:
    - content: Is this note from a tenant urgent or routine? There is no heating and it is minus ten outside.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: length
        index: 0
        message: {role: assistant, content: 'Based on the information provided, the note seems to be urgent'}
      created: 1799101852
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 60
        total_tokens: 72
        prompt_tokens_details: {cached_tokens: 40}
      id: chatcmpl-jZ0PsvYKvlwkKH9LKjZlZBLo8JCglbwX
      timings:
        cache_n: 40
        prompt_n: 20
        prompt_ms: 224.728
        prompt_per_token_ms: 11.2364
        prompt_per_second: 88.99647573956072
        predicted_n: 12
        predicted_ms: 470.256
        predicted_per_token_ms: 42.75054545454545
        predicted_per_second: 23.391514409172878
  usage: {model: smollm3-3b, input: 60, output: 12, cached: 40}
  seconds: 0.7
