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

        Message: I think my wallet fell out on the bike, has anyone handed it in?
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: 'lost: bike wallet'}
      created: 1799101720
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 5
        prompt_tokens: 112
        total_tokens: 117
        prompt_tokens_details: {cached_tokens: 87}
      id: chatcmpl-4WjpbAy5QSStp3qSfnjRUTfvC7dtD1bC
      timings:
        cache_n: 87
        prompt_n: 25
        prompt_ms: 301.806
        prompt_per_token_ms: 12.072239999999999
        prompt_per_second: 82.83466862819162
        predicted_n: 5
        predicted_ms: 182.385
        predicted_per_token_ms: 45.59625
        predicted_per_second: 21.93162814924473
  usage: {model: smollm3-3b, input: 112, output: 5, cached: 87}
  seconds: 0.49
