# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 400, temperature: 0}
    messages:
    - content: List the months that have exactly 30 days. Put each on a line of its own, as a bullet, with no comment.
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
            - January
            - April
            - June
            - September
            - November
      created: 1799101222
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 15
        prompt_tokens: 66
        total_tokens: 81
        prompt_tokens_details: {cached_tokens: 32}
      id: chatcmpl-G0JmI6hcZzJWNDn3UFecMmiAYPbHxyhT
      timings:
        cache_n: 32
        prompt_n: 34
        prompt_ms: 373.611
        prompt_per_token_ms: 10.988558823529411
        prompt_per_second: 91.00374453642961
        predicted_n: 15
        predicted_ms: 640.818
        predicted_per_token_ms: 45.77271428571429
        predicted_per_second: 21.847076705086312
  usage: {model: smollm3-3b, input: 66, output: 15, cached: 32}
  seconds: 1.03
