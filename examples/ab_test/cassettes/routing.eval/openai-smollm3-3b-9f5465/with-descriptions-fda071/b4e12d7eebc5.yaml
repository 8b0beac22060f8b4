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

        Message: My child's helmet is still hanging on the handlebar where we parked.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: 'lost: belongings that a rider left behind or found.'}
      created: 1799101725
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 111
        total_tokens: 123
        prompt_tokens_details: {cached_tokens: 87}
      id: chatcmpl-gGT45Tt4UAlkr31zm5nA4hKndhC21Mt4
      timings:
        cache_n: 87
        prompt_n: 24
        prompt_ms: 270.241
        prompt_per_token_ms: 11.260041666666666
        prompt_per_second: 88.80961808163825
        predicted_n: 12
        predicted_ms: 499.791
        predicted_per_token_ms: 45.435545454545455
        predicted_per_second: 22.00919984553543
  usage: {model: smollm3-3b, input: 111, output: 12, cached: 87}
  seconds: 0.78
