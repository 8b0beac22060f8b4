# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 12, temperature: 0}
    messages:
    - content: Is this note from a tenant urgent or routine? My neighbour is stuck in the lift.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: length
        index: 0
        message: {role: assistant, content: 'To determine if the note is urgent or routine, we need'}
      created: 1799101855
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 57
        total_tokens: 69
        prompt_tokens_details: {cached_tokens: 40}
      id: chatcmpl-RhcqOh3KA9XSYW4hMGK15YVdwealVy0J
      timings:
        cache_n: 40
        prompt_n: 17
        prompt_ms: 192.715
        prompt_per_token_ms: 11.336176470588235
        prompt_per_second: 88.21316451755183
        predicted_n: 12
        predicted_ms: 470.317
        predicted_per_token_ms: 42.75609090909091
        predicted_per_second: 23.38848053546863
  usage: {model: smollm3-3b, input: 57, output: 12, cached: 40}
  seconds: 0.67
