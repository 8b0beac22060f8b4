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

        Message: Dock 12 at the station won't release any bike.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Repairs}
      created: 1799101723
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 3
        prompt_tokens: 76
        total_tokens: 79
        prompt_tokens_details: {cached_tokens: 55}
      id: chatcmpl-Npk5pXLD3DTTH5muwCrO9DdfAemLxBrp
      timings:
        cache_n: 55
        prompt_n: 21
        prompt_ms: 238.909
        prompt_per_token_ms: 11.376619047619048
        prompt_per_second: 87.89957682632298
        predicted_n: 3
        predicted_ms: 98.671
        predicted_per_token_ms: 49.3355
        predicted_per_second: 20.269380061010832
  usage: {model: smollm3-3b, input: 76, output: 3, cached: 55}
  seconds: 0.34
