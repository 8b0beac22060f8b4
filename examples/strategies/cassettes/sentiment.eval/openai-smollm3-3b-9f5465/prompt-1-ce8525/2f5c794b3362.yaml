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

        Review: Wonderful. Another update that deletes my settings.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Negative}
      created: 1799101246
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 2
        prompt_tokens: 65
        total_tokens: 67
        prompt_tokens_details: {cached_tokens: 47}
      id: chatcmpl-26eee1QvV15JYZziWiecnWBLRJpLSM6E
      timings:
        cache_n: 47
        prompt_n: 18
        prompt_ms: 222.266
        prompt_per_token_ms: 12.34811111111111
        prompt_per_second: 80.98404614290985
        predicted_n: 2
        predicted_ms: 44.976
        predicted_per_token_ms: 44.976
        predicted_per_second: 22.23408039843472
  usage: {model: smollm3-3b, input: 65, output: 2, cached: 47}
  seconds: 0.27
