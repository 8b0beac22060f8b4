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

        Message: My bank card must have slipped out of my pocket into the basket.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: 'lost: belongings that a rider left behind or found.'}
      created: 1799101734
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 110
        total_tokens: 122
        prompt_tokens_details: {cached_tokens: 87}
      id: chatcmpl-oPFLkI5dXJQSLoS2xbmomn8WU1gU6K45
      timings:
        cache_n: 87
        prompt_n: 23
        prompt_ms: 298.866
        prompt_per_token_ms: 12.994173913043477
        prompt_per_second: 76.95756626715652
        predicted_n: 12
        predicted_ms: 501.276
        predicted_per_token_ms: 45.57054545454545
        predicted_per_second: 21.94399891476951
  usage: {model: smollm3-3b, input: 110, output: 12, cached: 87}
  seconds: 0.81
