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

        Review: It is an ordinary notebook, no better or worse than others.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Neutral}
      created: 1799101247
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 2
        prompt_tokens: 69
        total_tokens: 71
        prompt_tokens_details: {cached_tokens: 47}
      id: chatcmpl-0NijCcqW1wBcvBlTSZFOwDUM228X5rz6
      timings:
        cache_n: 47
        prompt_n: 22
        prompt_ms: 279.605
        prompt_per_token_ms: 12.709318181818183
        prompt_per_second: 78.6824269952254
        predicted_n: 2
        predicted_ms: 45.108
        predicted_per_token_ms: 45.108
        predicted_per_second: 22.169016582424405
  usage: {model: smollm3-3b, input: 69, output: 2, cached: 47}
  seconds: 0.33
