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

        Message: I lost five euros to a late fee although I returned the bike on time.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: lost}
      created: 1799101728
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 2
        prompt_tokens: 112
        total_tokens: 114
        prompt_tokens_details: {cached_tokens: 88}
      id: chatcmpl-JFU2gb1fxX9ZQZCJaoUTQV42cOpcAote
      timings:
        cache_n: 88
        prompt_n: 24
        prompt_ms: 278.877
        prompt_per_token_ms: 11.619875
        prompt_per_second: 86.05944556202196
        predicted_n: 2
        predicted_ms: 45.063
        predicted_per_token_ms: 45.063
        predicted_per_second: 22.191154605774138
  usage: {model: smollm3-3b, input: 112, output: 2, cached: 88}
  seconds: 0.33
