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

        Message: Dock 12 at the station won't release any bike.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Repairs}
      created: 1799101724
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 3
        prompt_tokens: 108
        total_tokens: 111
        prompt_tokens_details: {cached_tokens: 87}
      id: chatcmpl-RnZAp7i08rKnZumd693J5AEuzkTrNkes
      timings:
        cache_n: 87
        prompt_n: 21
        prompt_ms: 245.065
        prompt_per_token_ms: 11.669761904761904
        prompt_per_second: 85.6915512211046
        predicted_n: 3
        predicted_ms: 88.232
        predicted_per_token_ms: 44.116
        predicted_per_second: 22.667512920482366
  usage: {model: smollm3-3b, input: 108, output: 3, cached: 87}
  seconds: 0.34
