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

        Message: You took the yearly fee from my account after I cancelled.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: 'Billing: Charges, prices, refunds and receipts.'}
      created: 1799101732
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 11
        prompt_tokens: 108
        total_tokens: 119
        prompt_tokens_details: {cached_tokens: 87}
      id: chatcmpl-2uguqJc2irJ668Ua705NwJNTlpgemWt9
      timings:
        cache_n: 87
        prompt_n: 21
        prompt_ms: 248.204
        prompt_per_token_ms: 11.819238095238095
        prompt_per_second: 84.60782259754073
        predicted_n: 11
        predicted_ms: 452.586
        predicted_per_token_ms: 45.2586
        predicted_per_second: 22.095248195922984
  usage: {model: smollm3-3b, input: 108, output: 11, cached: 87}
  seconds: 0.71
