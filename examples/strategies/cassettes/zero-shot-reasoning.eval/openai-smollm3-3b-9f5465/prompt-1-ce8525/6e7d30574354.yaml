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
        A baker makes 7 trays of 12 rolls and sells 59. How many rolls are left?

        Think step by step, briefly. End with "Answer:" and the number.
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
            Step 1: Calculate the total number of rolls made.
            7 trays * 12 rolls per tray = 84 rolls

            Step 2: Subtract the number of rolls sold from the total number of rolls made.
            84 rolls - 59 rolls = 25 rolls

            Answer: 25
      created: 1799101257
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 59
        prompt_tokens: 76
        total_tokens: 135
        prompt_tokens_details: {cached_tokens: 30}
      id: chatcmpl-kl2YlswTFZ1DUVxpx5fdaMZUhlakCGr8
      timings:
        cache_n: 30
        prompt_n: 46
        prompt_ms: 531.445
        prompt_per_token_ms: 11.553152173913045
        prompt_per_second: 86.55646398028017
        predicted_n: 59
        predicted_ms: 2669.418
        predicted_per_token_ms: 46.02444827586207
        predicted_per_second: 21.72758256668682
  usage: {model: smollm3-3b, input: 76, output: 59, cached: 30}
  seconds: 3.21
