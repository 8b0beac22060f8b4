# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 12, temperature: 0}
    messages:
    - content: Is this note from a tenant urgent or routine? The garden gate is a little rusty.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: length
        index: 0
        message: {role: assistant, content: 'The note you provided, "The garden gate is a little'}
      created: 1799101854
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 57
        total_tokens: 69
        prompt_tokens_details: {cached_tokens: 41}
      id: chatcmpl-jBR0Zf38MiIq0s0WSHfIpVpjHRlxUO0w
      timings:
        cache_n: 41
        prompt_n: 16
        prompt_ms: 165.26
        prompt_per_token_ms: 10.32875
        prompt_per_second: 96.81713663318408
        predicted_n: 12
        predicted_ms: 463.081
        predicted_per_token_ms: 42.09827272727273
        predicted_per_second: 23.753943694515648
  usage: {model: smollm3-3b, input: 57, output: 12, cached: 41}
  seconds: 0.63
