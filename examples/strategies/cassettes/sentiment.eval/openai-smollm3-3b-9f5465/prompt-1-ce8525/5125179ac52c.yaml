# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 400, temperature: 0}
    messages:
    - content: |-
        Is this review positive, negative or neutral? Answer with that one word.

        Review: Not a single complaint after two years of daily use.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Positive}
      created: 1799101245
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 2
        prompt_tokens: 67
        total_tokens: 69
        prompt_tokens_details: {cached_tokens: 47}
      id: chatcmpl-MYZrIyObP2tFq58MnXnlznBZgOBx3Dem
      timings:
        cache_n: 47
        prompt_n: 20
        prompt_ms: 205.024
        prompt_per_token_ms: 10.2512
        prompt_per_second: 97.54955517402841
        predicted_n: 2
        predicted_ms: 44.194
        predicted_per_token_ms: 44.194
        predicted_per_second: 22.627505996289088
  usage: {model: smollm3-3b, input: 67, output: 2, cached: 47}
  seconds: 0.25
