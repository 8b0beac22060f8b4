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

        Message: The password reset email never arrives.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message:
          role: assistant
          content: The message about the password reset email not arriving should be routed to the "Account" desk.
      created: 1799101722
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 20
        prompt_tokens: 103
        total_tokens: 123
        prompt_tokens_details: {cached_tokens: 36}
      id: chatcmpl-1LJHOXecJVNRPIkQzduvW46BphV5YD5Q
      timings:
        cache_n: 36
        prompt_n: 67
        prompt_ms: 713.022
        prompt_per_token_ms: 10.642119402985076
        prompt_per_second: 93.96624508079695
        predicted_n: 20
        predicted_ms: 865.29
        predicted_per_token_ms: 45.54157894736842
        predicted_per_second: 21.95795629211016
  usage: {model: smollm3-3b, input: 103, output: 20, cached: 36}
  seconds: 1.58
