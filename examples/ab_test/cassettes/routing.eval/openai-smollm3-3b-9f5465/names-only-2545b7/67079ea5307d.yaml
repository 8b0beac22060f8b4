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

        Message: Why did a twenty minute trip cost me nine euros?
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Billing}
      created: 1799101713
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 2
        prompt_tokens: 75
        total_tokens: 77
        prompt_tokens_details: {cached_tokens: 55}
      id: chatcmpl-9A624SYJR3N6oXLjiewniICFk4xFqLni
      timings:
        cache_n: 55
        prompt_n: 20
        prompt_ms: 213.895
        prompt_per_token_ms: 10.69475
        prompt_per_second: 93.50382196872296
        predicted_n: 2
        predicted_ms: 43.89
        predicted_per_token_ms: 43.89
        predicted_per_second: 22.7842333105491
  usage: {model: smollm3-3b, input: 75, output: 2, cached: 55}
  seconds: 0.26
