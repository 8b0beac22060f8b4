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
        Route this message to one desk.
        billing: charges, prices, refunds and receipts.
        repairs: a bike or dock that is broken.
        lost: belongings that a rider left behind or found.
        account: signing in and personal details.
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
      created: 1799101733
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 3
        prompt_tokens: 109
        total_tokens: 112
        prompt_tokens_details: {cached_tokens: 87}
      id: chatcmpl-zRoGApPQCfzkuxKdbtuOj1hL99kF21TX
      timings:
        cache_n: 87
        prompt_n: 22
        prompt_ms: 284.325
        prompt_per_token_ms: 12.923863636363636
        prompt_per_second: 77.37624197661127
        predicted_n: 3
        predicted_ms: 94.871
        predicted_per_token_ms: 47.4355
        predicted_per_second: 21.08125770783485
  usage: {model: smollm3-3b, input: 109, output: 3, cached: 87}
  seconds: 0.38
