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

        Order: Three lamps, by express please.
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
              "item": "lamps",
              "quantity": 3,
              "express": true
            }
            ```
      created: 1799101214
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 28
        prompt_tokens: 93
        total_tokens: 121
        prompt_tokens_details: {cached_tokens: 30}
      id: chatcmpl-nx96vsb5w161z574f5Biy7yp2MsEcorQ
      timings:
        cache_n: 30
        prompt_n: 63
        prompt_ms: 721.97
        prompt_per_token_ms: 11.45984126984127
        prompt_per_second: 87.26124354197542
        predicted_n: 28
        predicted_ms: 1245.982
        predicted_per_token_ms: 46.14748148148148
        predicted_per_second: 21.669654938835393
  usage: {model: smollm3-3b, input: 93, output: 28, cached: 30}
  seconds: 1.99
