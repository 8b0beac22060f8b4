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

        Message: My bank card must have slipped out of my pocket into the basket.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Lost or account}
      created: 1799101733
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 4
        prompt_tokens: 78
        total_tokens: 82
        prompt_tokens_details: {cached_tokens: 55}
      id: chatcmpl-u0nQGCfAsOX334VtYizzREwvhnJJ3VPc
      timings:
        cache_n: 55
        prompt_n: 23
        prompt_ms: 294.42
        prompt_per_token_ms: 12.800869565217392
        prompt_per_second: 78.1196929556416
        predicted_n: 4
        predicted_ms: 146.505
        predicted_per_token_ms: 48.835
        predicted_per_second: 20.47711682195147
  usage: {model: smollm3-3b, input: 78, output: 4, cached: 55}
  seconds: 0.45
