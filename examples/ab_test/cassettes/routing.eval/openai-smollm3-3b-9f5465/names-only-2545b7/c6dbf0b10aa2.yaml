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

        Message: I lost five euros to a late fee although I returned the bike on time.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Billing}
      created: 1799101728
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 2
        prompt_tokens: 80
        total_tokens: 82
        prompt_tokens_details: {cached_tokens: 56}
      id: chatcmpl-c2aBJhLSkxYxJOH9ayPafd0dKO00XBQn
      timings:
        cache_n: 56
        prompt_n: 24
        prompt_ms: 265.334
        prompt_per_token_ms: 11.055583333333333
        prompt_per_second: 90.45203404011548
        predicted_n: 2
        predicted_ms: 44.348
        predicted_per_token_ms: 44.348
        predicted_per_second: 22.548931180662038
  usage: {model: smollm3-3b, input: 80, output: 2, cached: 56}
  seconds: 0.31
