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

        Order: Send 5 mugs express. Sorry, make that 8.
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
              "item": "mug",
              "quantity": 8,
              "express": true
            }
            ```
      created: 1799101218
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 28
        prompt_tokens: 100
        total_tokens: 128
        prompt_tokens_details: {cached_tokens: 77}
      id: chatcmpl-uuvoOI4ZAAHvoiLradE1pqDD5BU7cdYM
      timings:
        cache_n: 77
        prompt_n: 23
        prompt_ms: 296.485
        prompt_per_token_ms: 12.890652173913043
        prompt_per_second: 77.57559404354352
        predicted_n: 28
        predicted_ms: 1274.744
        predicted_per_token_ms: 47.212740740740735
        predicted_per_second: 21.180723345236377
  usage: {model: smollm3-3b, input: 100, output: 28, cached: 77}
  seconds: 1.58
