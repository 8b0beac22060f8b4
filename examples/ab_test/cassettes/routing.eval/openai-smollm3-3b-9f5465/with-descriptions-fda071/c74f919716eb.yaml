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

        Message: I left my scarf in the basket of a bike this morning.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: 'lost: scarf'}
      created: 1799101712
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 4
        prompt_tokens: 109
        total_tokens: 113
        prompt_tokens_details: {cached_tokens: 87}
      id: chatcmpl-djBDytpxUDQ2HVGhEmEYCf8wxqkttmSr
      timings:
        cache_n: 87
        prompt_n: 22
        prompt_ms: 271.382
        prompt_per_token_ms: 12.335545454545455
        prompt_per_second: 81.0665408907002
        predicted_n: 4
        predicted_ms: 139.485
        predicted_per_token_ms: 46.495000000000005
        predicted_per_second: 21.507688998817077
  usage: {model: smollm3-3b, input: 109, output: 4, cached: 87}
  seconds: 0.42
