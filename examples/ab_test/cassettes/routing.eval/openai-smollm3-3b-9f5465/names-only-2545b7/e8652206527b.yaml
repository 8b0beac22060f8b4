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

        Message: The saddle keeps sinking while I ride.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Repairs}
      created: 1799101719
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 3
        prompt_tokens: 72
        total_tokens: 75
        prompt_tokens_details: {cached_tokens: 55}
      id: chatcmpl-YC360AxB3YOd8aHkpvCYA4Wjb3ENgmWv
      timings:
        cache_n: 55
        prompt_n: 17
        prompt_ms: 201.413
        prompt_per_token_ms: 11.847823529411766
        prompt_per_second: 84.4036879446709
        predicted_n: 3
        predicted_ms: 93.401
        predicted_per_token_ms: 46.7005
        predicted_per_second: 21.41304696951853
  usage: {model: smollm3-3b, input: 72, output: 3, cached: 55}
  seconds: 0.3
