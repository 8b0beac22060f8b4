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

        Order: I need 40 envelopes, and not by express.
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
            {"item": "envelopes", "quantity": 40, "express": false}
            ```
      created: 1799101219
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 24
        prompt_tokens: 97
        total_tokens: 121
        prompt_tokens_details: {cached_tokens: 77}
      id: chatcmpl-JiIKclV4pMxCF9KWDuYySHTprmNwNhhz
      timings:
        cache_n: 77
        prompt_n: 20
        prompt_ms: 216.461
        prompt_per_token_ms: 10.82305
        prompt_per_second: 92.39539686132836
        predicted_n: 24
        predicted_ms: 1072.334
        predicted_per_token_ms: 46.62321739130435
        predicted_per_second: 21.448541219433498
  usage: {model: smollm3-3b, input: 97, output: 24, cached: 77}
  seconds: 1.29
