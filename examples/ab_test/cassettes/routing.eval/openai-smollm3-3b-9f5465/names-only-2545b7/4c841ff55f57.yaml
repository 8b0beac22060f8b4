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

        Message: I think my wallet fell out on the bike, has anyone handed it in?
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Billing}
      created: 1799101720
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 2
        prompt_tokens: 80
        total_tokens: 82
        prompt_tokens_details: {cached_tokens: 55}
      id: chatcmpl-NQjtH6m4bbKq2UVT9kMA1BvKDn50uZzw
      timings:
        cache_n: 55
        prompt_n: 25
        prompt_ms: 296.825
        prompt_per_token_ms: 11.873
        prompt_per_second: 84.22471153036301
        predicted_n: 2
        predicted_ms: 44.375
        predicted_per_token_ms: 44.375
        predicted_per_second: 22.535211267605632
  usage: {model: smollm3-3b, input: 80, output: 2, cached: 55}
  seconds: 0.35
