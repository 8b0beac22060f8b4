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

        Review: I expected little from such a cheap tent. It kept us dry for a week.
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
        prompt_tokens: 73
        total_tokens: 75
        prompt_tokens_details: {cached_tokens: 47}
      id: chatcmpl-wFPDPqRnJcfL1c6aPJ7ZuO4xTAEWjGmw
      timings:
        cache_n: 47
        prompt_n: 26
        prompt_ms: 320.93
        prompt_per_token_ms: 12.343461538461538
        prompt_per_second: 81.0145514598199
        predicted_n: 2
        predicted_ms: 49.608
        predicted_per_token_ms: 49.608
        predicted_per_second: 20.158039025963557
  usage: {model: smollm3-3b, input: 73, output: 2, cached: 47}
  seconds: 0.37
