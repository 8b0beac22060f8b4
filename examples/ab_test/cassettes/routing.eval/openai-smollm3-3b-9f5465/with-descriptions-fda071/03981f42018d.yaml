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

        Message: The promo code took nothing off the price.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Billing}
      created: 1799101723
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 2
        prompt_tokens: 105
        total_tokens: 107
        prompt_tokens_details: {cached_tokens: 87}
      id: chatcmpl-PgFBXhmlslK12U4TFgOeMgRiW5E0hIWv
      timings:
        cache_n: 87
        prompt_n: 18
        prompt_ms: 233.09
        prompt_per_token_ms: 12.949444444444445
        prompt_per_second: 77.22339010682569
        predicted_n: 2
        predicted_ms: 44.711
        predicted_per_token_ms: 44.711
        predicted_per_second: 22.36586075015097
  usage: {model: smollm3-3b, input: 105, output: 2, cached: 87}
  seconds: 0.28
