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

        Message: I found a phone clipped to the bike. Where do I bring it?
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Repairs}
      created: 1799101729
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 3
        prompt_tokens: 79
        total_tokens: 82
        prompt_tokens_details: {cached_tokens: 55}
      id: chatcmpl-P08L5M92jlXrNg4Lv4iZIfHZQmXyXNlA
      timings:
        cache_n: 55
        prompt_n: 24
        prompt_ms: 271.291
        prompt_per_token_ms: 11.303791666666667
        prompt_per_second: 88.46589086995145
        predicted_n: 3
        predicted_ms: 88.435
        predicted_per_token_ms: 44.2175
        predicted_per_second: 22.615480296262792
  usage: {model: smollm3-3b, input: 79, output: 3, cached: 55}
  seconds: 0.36
