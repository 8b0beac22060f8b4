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

        Order: One chair. There is no hurry.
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
            {"item": "chair", "quantity": 1, "express": true}
            ```
      created: 1799101215
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 22
        prompt_tokens: 94
        total_tokens: 116
        prompt_tokens_details: {cached_tokens: 77}
      id: chatcmpl-0bzacyASCYLKh7n9XFCQDZpnfTnQxLTQ
      timings:
        cache_n: 77
        prompt_n: 17
        prompt_ms: 204.426
        prompt_per_token_ms: 12.025058823529411
        prompt_per_second: 83.15967636210658
        predicted_n: 22
        predicted_ms: 964.773
        predicted_per_token_ms: 45.94157142857143
        predicted_per_second: 21.766778299143944
  usage: {model: smollm3-3b, input: 94, output: 22, cached: 77}
  seconds: 1.17
