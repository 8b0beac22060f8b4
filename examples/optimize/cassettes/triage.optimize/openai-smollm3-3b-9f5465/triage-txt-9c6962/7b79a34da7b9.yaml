# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 12, temperature: 0}
    messages:
    - content: Is this note from a tenant urgent or routine? The socket by the bed sparked and is smoking.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: length
        index: 0
        message: {role: assistant, content: The note you received from the tenant indicates a serious issue with}
      created: 1799102280
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 59
        total_tokens: 71
        prompt_tokens_details: {cached_tokens: 30}
      id: chatcmpl-X8bmZQSvm1nio5n9XNQKC7Lejjyxvq6M
      timings:
        cache_n: 30
        prompt_n: 29
        prompt_ms: 360.772
        prompt_per_token_ms: 12.440413793103447
        prompt_per_second: 80.38317829543313
        predicted_n: 12
        predicted_ms: 480.323
        predicted_per_token_ms: 43.665727272727274
        predicted_per_second: 22.90125602979662
  usage: {model: smollm3-3b, input: 59, output: 12, cached: 30}
  seconds: 0.95
