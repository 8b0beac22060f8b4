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

        Message: Could I have a receipt for March? My employer needs it.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Billing}
      created: 1799101719
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 2
        prompt_tokens: 109
        total_tokens: 111
        prompt_tokens_details: {cached_tokens: 87}
      id: chatcmpl-doaprZK6TfplF8gvEo4KhJeE9dW4FPxV
      timings:
        cache_n: 87
        prompt_n: 22
        prompt_ms: 270.841
        prompt_per_token_ms: 12.310954545454546
        prompt_per_second: 81.22846984023838
        predicted_n: 2
        predicted_ms: 44.785
        predicted_per_token_ms: 44.785
        predicted_per_second: 22.328904767221168
  usage: {model: smollm3-3b, input: 109, output: 2, cached: 87}
  seconds: 0.32
