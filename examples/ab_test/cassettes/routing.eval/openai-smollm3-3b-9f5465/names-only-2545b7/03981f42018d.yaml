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

        Message: The promo code took nothing off the price.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Billing}
      created: 1799101723
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 2
        prompt_tokens: 73
        total_tokens: 75
        prompt_tokens_details: {cached_tokens: 36}
      id: chatcmpl-AVpmsuD8wQb6WK1CWBtySjtsvtUjgay9
      timings:
        cache_n: 36
        prompt_n: 37
        prompt_ms: 391.297
        prompt_per_token_ms: 10.575594594594595
        prompt_per_second: 94.55733113210681
        predicted_n: 2
        predicted_ms: 44.008
        predicted_per_token_ms: 44.008
        predicted_per_second: 22.72314124704599
  usage: {model: smollm3-3b, input: 73, output: 2, cached: 36}
  seconds: 0.44
