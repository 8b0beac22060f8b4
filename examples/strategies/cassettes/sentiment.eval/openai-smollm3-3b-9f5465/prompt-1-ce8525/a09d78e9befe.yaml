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

        Review: I have not opened it yet.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Neutral}
      created: 1799101247
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 2
        prompt_tokens: 63
        total_tokens: 65
        prompt_tokens_details: {cached_tokens: 47}
      id: chatcmpl-ewpQglBGEHH9FkuBwkxaobAEciC4OVGN
      timings:
        cache_n: 47
        prompt_n: 16
        prompt_ms: 155.099
        prompt_per_token_ms: 9.6936875
        prompt_per_second: 103.15991721416644
        predicted_n: 2
        predicted_ms: 43.716
        predicted_per_token_ms: 43.716
        predicted_per_second: 22.874919937780216
  usage: {model: smollm3-3b, input: 63, output: 2, cached: 47}
  seconds: 0.2
