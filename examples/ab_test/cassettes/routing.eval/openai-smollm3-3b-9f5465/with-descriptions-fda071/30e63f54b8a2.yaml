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

        Message: The front light is missing from the bike I just took.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: 'lost: bike front light'}
      created: 1799101729
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 6
        prompt_tokens: 108
        total_tokens: 114
        prompt_tokens_details: {cached_tokens: 87}
      id: chatcmpl-nUgzo0jmD44EgllFwEpHN7yLO1uQ909I
      timings:
        cache_n: 87
        prompt_n: 21
        prompt_ms: 261.386
        prompt_per_token_ms: 12.446952380952382
        prompt_per_second: 80.34095169595923
        predicted_n: 6
        predicted_ms: 233.96
        predicted_per_token_ms: 46.792
        predicted_per_second: 21.371174559753804
  usage: {model: smollm3-3b, input: 108, output: 6, cached: 87}
  seconds: 0.5
