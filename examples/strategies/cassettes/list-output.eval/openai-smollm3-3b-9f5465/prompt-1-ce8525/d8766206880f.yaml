# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 400, temperature: 0}
    messages:
    - content: List the words pear, fig, apple and lime in alphabetical order. Put each on a line of its own, as a bullet, with no comment.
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
            - apple
            - fig
            - lime
            - pear
      created: 1799101224
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 70
        total_tokens: 82
        prompt_tokens_details: {cached_tokens: 32}
      id: chatcmpl-Dd3I9iBAvU0DhInaPQVDpeXiM3VV5ahS
      timings:
        cache_n: 32
        prompt_n: 38
        prompt_ms: 414.638
        prompt_per_token_ms: 10.911526315789473
        prompt_per_second: 91.64620705289916
        predicted_n: 12
        predicted_ms: 499.457
        predicted_per_token_ms: 45.405181818181816
        predicted_per_second: 22.023917974920764
  usage: {model: smollm3-3b, input: 70, output: 12, cached: 32}
  seconds: 0.93
