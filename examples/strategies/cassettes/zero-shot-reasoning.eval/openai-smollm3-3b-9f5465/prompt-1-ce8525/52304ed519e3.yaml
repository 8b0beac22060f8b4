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
        A bus has 23 passengers. 8 get off and then 14 get on. How many are on the bus?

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
            Step 1: Start with 23 passengers on the bus.
            Step 2: 8 passengers get off, so subtract 8 from 23: 23 - 8 = 15 passengers.
            Step 3: 14 passengers get on, so add 14 to the current number of passengers: 15 + 14 = 29 passengers.
            Answer: 29
      created: 1799101261
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 77
        prompt_tokens: 80
        total_tokens: 157
        prompt_tokens_details: {cached_tokens: 31}
      id: chatcmpl-DShGkuVIarcVa9hobzd0SvqgY8dFjEjY
      timings:
        cache_n: 31
        prompt_n: 49
        prompt_ms: 518.913
        prompt_per_token_ms: 10.590061224489796
        prompt_per_second: 94.42816040453795
        predicted_n: 77
        predicted_ms: 3527.786
        predicted_per_token_ms: 46.418236842105266
        predicted_per_second: 21.54325687555878
  usage: {model: smollm3-3b, input: 80, output: 77, cached: 31}
  seconds: 4.06
