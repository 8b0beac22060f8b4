# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 400, temperature: 0}
    messages:
    - content: List five kinds of fruit. Put each on a line of its own, as a bullet, with no comment.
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
            - Apple
            - Banana
            - Orange
            - Grape
            - Peach
      created: 1799101223
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 15
        prompt_tokens: 62
        total_tokens: 77
        prompt_tokens_details: {cached_tokens: 31}
      id: chatcmpl-5J9Qse9hf23aFSEuAmRiOVTd0Or2oCaL
      timings:
        cache_n: 31
        prompt_n: 31
        prompt_ms: 392.451
        prompt_per_token_ms: 12.659709677419356
        prompt_per_second: 78.99075298572305
        predicted_n: 15
        predicted_ms: 629.695
        predicted_per_token_ms: 44.97821428571429
        predicted_per_second: 22.23298581059084
  usage: {model: smollm3-3b, input: 62, output: 15, cached: 31}
  seconds: 1.04
