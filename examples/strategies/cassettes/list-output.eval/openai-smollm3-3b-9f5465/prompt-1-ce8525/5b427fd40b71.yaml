# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 400, temperature: 0}
    messages:
    - content: List the three primary colours of light. Put each on a line of its own, as a bullet, with no comment.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message:
          role: assistant
          content: |-
            - Red
            - Green
            - Blue
      created: 1799101220
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 9
        prompt_tokens: 64
        total_tokens: 73
        prompt_tokens_details: {cached_tokens: 30}
      id: chatcmpl-1L52FyqH5iWPDvIqzGyVJojnz3kWCEFa
      timings:
        cache_n: 30
        prompt_n: 34
        prompt_ms: 372.699
        prompt_per_token_ms: 10.961735294117647
        prompt_per_second: 91.22643205374847
        predicted_n: 9
        predicted_ms: 374.999
        predicted_per_token_ms: 46.874875
        predicted_per_second: 21.333390222373925
  usage: {model: smollm3-3b, input: 64, output: 9, cached: 30}
  seconds: 0.77
