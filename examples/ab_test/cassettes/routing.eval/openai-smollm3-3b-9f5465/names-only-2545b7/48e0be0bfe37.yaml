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
        Route this message to one desk: billing, repairs, lost or account.
        Answer with the desk's name only.

        Message: The chain came off halfway up the hill.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Repairs}
      created: 1799101714
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 3
        prompt_tokens: 73
        total_tokens: 76
        prompt_tokens_details: {cached_tokens: 55}
      id: chatcmpl-YPIuMmNHFtvU3umCH2ZiLIYp5sOtdC5V
      timings:
        cache_n: 55
        prompt_n: 18
        prompt_ms: 220.539
        prompt_per_token_ms: 12.252166666666666
        prompt_per_second: 81.61821718607594
        predicted_n: 3
        predicted_ms: 87.28
        predicted_per_token_ms: 43.64
        predicted_per_second: 22.9147571035747
  usage: {model: smollm3-3b, input: 73, output: 3, cached: 55}
  seconds: 0.31
