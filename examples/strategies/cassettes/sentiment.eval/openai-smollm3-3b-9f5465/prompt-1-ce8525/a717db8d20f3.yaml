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

        Review: The parcel came on Tuesday. It holds a cable and a manual.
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
        prompt_tokens: 70
        total_tokens: 72
        prompt_tokens_details: {cached_tokens: 48}
      id: chatcmpl-OhbKAELGR9BWUcoSf8GyR8m4aYqOUzpj
      timings:
        cache_n: 48
        prompt_n: 22
        prompt_ms: 260.644
        prompt_per_token_ms: 11.847454545454546
        prompt_per_second: 84.40631666180691
        predicted_n: 2
        predicted_ms: 43.898
        predicted_per_token_ms: 43.898
        predicted_per_second: 22.780081097088704
  usage: {model: smollm3-3b, input: 70, output: 2, cached: 48}
  seconds: 0.31
