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

        Message: I left my scarf in the basket of a bike this morning.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Lost or account}
      created: 1799101712
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 4
        prompt_tokens: 77
        total_tokens: 81
        prompt_tokens_details: {cached_tokens: 55}
      id: chatcmpl-Jvea50cMc6p10lZxv46HLHUg7IvrLW3B
      timings:
        cache_n: 55
        prompt_n: 22
        prompt_ms: 280.655
        prompt_per_token_ms: 12.757045454545453
        prompt_per_second: 78.38805651066257
        predicted_n: 4
        predicted_ms: 131.653
        predicted_per_token_ms: 43.88433333333333
        predicted_per_second: 22.787175377697434
  usage: {model: smollm3-3b, input: 77, output: 4, cached: 55}
  seconds: 0.42
