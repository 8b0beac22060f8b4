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
        Turn the order into JSON with the keys "item" (a singular noun in lower case), "quantity"
        (an integer) and "express" (true or false). Reply with the JSON alone, with no code fence.

        Order: A dozen candles by standard post.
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
            ```json
            {
              "item": "a dozen candles",
              "quantity": 12,
              "express": false
            }
            ```
      created: 1799101216
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 29
        prompt_tokens: 93
        total_tokens: 122
        prompt_tokens_details: {cached_tokens: 77}
      id: chatcmpl-KM02dUQacwJ5v0fDcS6NEhsDX21dYiHp
      timings:
        cache_n: 77
        prompt_n: 16
        prompt_ms: 164.244
        prompt_per_token_ms: 10.26525
        prompt_per_second: 97.41603955091206
        predicted_n: 29
        predicted_ms: 1300.425
        predicted_per_token_ms: 46.44375
        predicted_per_second: 21.531422419593596
  usage: {model: smollm3-3b, input: 93, output: 29, cached: 77}
  seconds: 1.47
