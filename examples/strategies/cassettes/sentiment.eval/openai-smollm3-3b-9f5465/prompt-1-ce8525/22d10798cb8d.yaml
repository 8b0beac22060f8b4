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

        Review: The soup was cold and the waiter was colder.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Negative}
      created: 1799101246
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 2
        prompt_tokens: 66
        total_tokens: 68
        prompt_tokens_details: {cached_tokens: 47}
      id: chatcmpl-izXd3Mfk7EjDZXbuzOnKXtAFAwd8o5g7
      timings:
        cache_n: 47
        prompt_n: 19
        prompt_ms: 240.82
        prompt_per_token_ms: 12.674736842105263
        prompt_per_second: 78.89710156963709
        predicted_n: 2
        predicted_ms: 61.542
        predicted_per_token_ms: 61.542
        predicted_per_second: 16.249065678723472
  usage: {model: smollm3-3b, input: 66, output: 2, cached: 47}
  seconds: 0.31
