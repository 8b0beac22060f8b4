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

        Message: I got married and want my new surname on the app.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message:
          role: assistant
          content: This message does not pertain to the desks you've specified (billing, repairs, lost or account). It seems to be related to personal information and should be directed to the appropriate personal information desk.
      created: 1799101727
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 41
        prompt_tokens: 76
        total_tokens: 117
        prompt_tokens_details: {cached_tokens: 55}
      id: chatcmpl-bqs0UNzUf4XU18ahZcS9L8KdZOjnPczx
      timings:
        cache_n: 55
        prompt_n: 21
        prompt_ms: 245.598
        prompt_per_token_ms: 11.695142857142859
        prompt_per_second: 85.50558229301541
        predicted_n: 41
        predicted_ms: 1832.317
        predicted_per_token_ms: 45.807925
        predicted_per_second: 21.830283733655257
  usage: {model: smollm3-3b, input: 76, output: 41, cached: 55}
  seconds: 2.09
