# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 12, temperature: 0}
    messages:
    - content: Is this note from a tenant urgent or routine? Sewage is coming up through the shower drain.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: length
        index: 0
        message: {role: assistant, content: The note you've received from the tenant indicates a problem with}
      created: 1799101867
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 59
        total_tokens: 71
        prompt_tokens_details: {cached_tokens: 40}
      id: chatcmpl-5fdoyFTZTdfLX6o3EsOXFxjK15o9Cjue
      timings:
        cache_n: 40
        prompt_n: 19
        prompt_ms: 267.155
        prompt_per_token_ms: 14.06078947368421
        prompt_per_second: 71.11976193595478
        predicted_n: 12
        predicted_ms: 466.567
        predicted_per_token_ms: 42.41518181818182
        predicted_per_second: 23.57646383048951
  usage: {model: smollm3-3b, input: 59, output: 12, cached: 40}
  seconds: 0.76
