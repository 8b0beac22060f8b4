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

        Message: I got married and want my new surname on the app.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: 'Account: Personal Details and Sign-In'}
      created: 1799101727
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 8
        prompt_tokens: 108
        total_tokens: 116
        prompt_tokens_details: {cached_tokens: 87}
      id: chatcmpl-TZ3U6DCK5cuZp2NqsuIa8NEqrsfrGNze
      timings:
        cache_n: 87
        prompt_n: 21
        prompt_ms: 247.947
        prompt_per_token_ms: 11.807
        prompt_per_second: 84.6955196070128
        predicted_n: 8
        predicted_ms: 327.464
        predicted_per_token_ms: 46.78057142857143
        predicted_per_second: 21.376395573253852
  usage: {model: smollm3-3b, input: 108, output: 8, cached: 87}
  seconds: 0.58
