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

        Message: The saddle keeps sinking while I ride.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Repairs}
      created: 1799101720
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 3
        prompt_tokens: 104
        total_tokens: 107
        prompt_tokens_details: {cached_tokens: 87}
      id: chatcmpl-hD5Ammpa9uf1YVMGtwB0vxsTdltpHMtK
      timings:
        cache_n: 87
        prompt_n: 17
        prompt_ms: 195.612
        prompt_per_token_ms: 11.506588235294117
        prompt_per_second: 86.90673373821647
        predicted_n: 3
        predicted_ms: 87.949
        predicted_per_token_ms: 43.9745
        predicted_per_second: 22.740451852778314
  usage: {model: smollm3-3b, input: 104, output: 3, cached: 87}
  seconds: 0.29
