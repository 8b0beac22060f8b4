# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 12, temperature: 0}
    messages:
    - content: Is this note from a tenant urgent or routine? The doormat in the lobby is worn.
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
        prompt_tokens: 59
        total_tokens: 71
        prompt_tokens_details: {cached_tokens: 40}
      id: chatcmpl-hyrPAs3EOvguhetX15hpWe06BmjxRhwp
      timings:
        cache_n: 40
        prompt_n: 19
        prompt_ms: 271.081
        prompt_per_token_ms: 14.26742105263158
        prompt_per_second: 70.0897517716107
        predicted_n: 12
        predicted_ms: 458.657
        predicted_per_token_ms: 41.696090909090906
        predicted_per_second: 23.983063596543825
  usage: {model: smollm3-3b, input: 59, output: 12, cached: 40}
  seconds: 0.73
