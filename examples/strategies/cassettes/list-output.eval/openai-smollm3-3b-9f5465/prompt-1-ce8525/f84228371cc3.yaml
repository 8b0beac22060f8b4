# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 400, temperature: 0}
    messages:
    - content: List the four planets nearest to the Sun, from the nearest. Put each on a line of its own, as a bullet, with no comment.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message:
          role: assistant
          content: |-
            - Mercury
            - Venus
            - Earth
            - Mars
      created: 1799101221
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 69
        total_tokens: 81
        prompt_tokens_details: {cached_tokens: 32}
      id: chatcmpl-gaRm3tKAnQTy1BLihPd7vkXgxj4rzP28
      timings:
        cache_n: 32
        prompt_n: 37
        prompt_ms: 387.124
        prompt_per_token_ms: 10.462810810810812
        prompt_per_second: 95.57661111168514
        predicted_n: 12
        predicted_ms: 506.207
        predicted_per_token_ms: 46.01881818181818
        predicted_per_second: 21.730240790822727
  usage: {model: smollm3-3b, input: 69, output: 12, cached: 32}
  seconds: 0.91
