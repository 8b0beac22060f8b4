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
        Is this review positive, negative or neutral? Answer with that one word.

        Review: The kettle boils in a minute and looks lovely on the counter.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Positive}
      created: 1799101244
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 2
        prompt_tokens: 69
        total_tokens: 71
        prompt_tokens_details: {cached_tokens: 30}
      id: chatcmpl-XvzyL3bAB66lvAbS102VnuVzP8yL13AE
      timings:
        cache_n: 30
        prompt_n: 39
        prompt_ms: 443.527
        prompt_per_token_ms: 11.372487179487178
        prompt_per_second: 87.93151262493602
        predicted_n: 2
        predicted_ms: 45.023
        predicted_per_token_ms: 45.023
        predicted_per_second: 22.21086999977789
  usage: {model: smollm3-3b, input: 69, output: 2, cached: 30}
  seconds: 0.53
