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
        Route this message to one desk: billing, repairs, lost or account.
        Answer with the desk's name only.

        Message: I lost access to the email address I registered with.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Lost or account.}
      created: 1799101731
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 5
        prompt_tokens: 75
        total_tokens: 80
        prompt_tokens_details: {cached_tokens: 56}
      id: chatcmpl-5jzxvbZz0mobWCJczw4BVxeiu5C6ePcb
      timings:
        cache_n: 56
        prompt_n: 19
        prompt_ms: 243.502
        prompt_per_token_ms: 12.815894736842106
        prompt_per_second: 78.02810654532611
        predicted_n: 5
        predicted_ms: 187.805
        predicted_per_token_ms: 46.95125
        predicted_per_second: 21.29868746838476
  usage: {model: smollm3-3b, input: 75, output: 5, cached: 56}
  seconds: 0.44
