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

        Message: The battery on the e-bike won't hold a charge.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Repairs}
      created: 1799101732
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 3
        prompt_tokens: 77
        total_tokens: 80
        prompt_tokens_details: {cached_tokens: 55}
      id: chatcmpl-30XyAJCrEobXBJHM4ZCpA0MSMUHzJFkk
      timings:
        cache_n: 55
        prompt_n: 22
        prompt_ms: 277.444
        prompt_per_token_ms: 12.61109090909091
        prompt_per_second: 79.29528120990182
        predicted_n: 3
        predicted_ms: 87.862
        predicted_per_token_ms: 43.931
        predicted_per_second: 22.76296920170267
  usage: {model: smollm3-3b, input: 77, output: 3, cached: 55}
  seconds: 0.37
