# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 12, temperature: 0}
    messages:
    - content: Is this note from a tenant urgent or routine? Water is pouring through the kitchen ceiling.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: length
        index: 0
        message: {role: assistant, content: The note you've received from the tenant indicates a serious issue}
      created: 1799101853
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 57
        total_tokens: 69
        prompt_tokens_details: {cached_tokens: 40}
      id: chatcmpl-mPu28QtSZ0WBQ0a7NvwFwDtmJH2NElHG
      timings:
        cache_n: 40
        prompt_n: 17
        prompt_ms: 195.911
        prompt_per_token_ms: 11.524176470588236
        prompt_per_second: 86.77409640091673
        predicted_n: 12
        predicted_ms: 476.055
        predicted_per_token_ms: 43.277727272727276
        predicted_per_second: 23.106573820251864
  usage: {model: smollm3-3b, input: 57, output: 12, cached: 40}
  seconds: 0.68
