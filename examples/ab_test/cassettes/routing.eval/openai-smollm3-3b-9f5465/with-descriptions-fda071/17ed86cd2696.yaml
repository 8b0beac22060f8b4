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

        Message: I found a phone clipped to the bike. Where do I bring it?
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: 'lost: belongings that a rider left behind or found.'}
      created: 1799101730
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 111
        total_tokens: 123
        prompt_tokens_details: {cached_tokens: 88}
      id: chatcmpl-p3D0gBM8k5kIaiz6a2WqZzAH5EOL9wDk
      timings:
        cache_n: 88
        prompt_n: 23
        prompt_ms: 309.954
        prompt_per_token_ms: 13.476260869565218
        prompt_per_second: 74.20455938623151
        predicted_n: 12
        predicted_ms: 508.794
        predicted_per_token_ms: 46.254
        predicted_per_second: 21.619751805249276
  usage: {model: smollm3-3b, input: 111, output: 12, cached: 88}
  seconds: 0.82
