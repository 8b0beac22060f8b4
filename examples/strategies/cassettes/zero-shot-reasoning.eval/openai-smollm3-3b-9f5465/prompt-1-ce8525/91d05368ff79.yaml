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
        Mia is 6 and her brother is half her age. How old is he when Mia is 20?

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
            Step 1: Determine the current age of Mia's brother. Since Mia is 6 and her brother is half her age, his current age is 6 / 2 = 3 years old.

            Step 2: Calculate the age difference between Mia and her brother. The age difference is 6 - 3 = 3 years.

            Step 3: Determine how many years will pass until Mia is 20. Since Mia is currently 6, she needs 20 - 6 = 14 more years to reach 20.

            Step 4: Add the age difference to the number of years until Mia is 20 to find the brother's age when Mia is 20. 14 years + 3 years = 17 years.

            Answer: 17
      created: 1799101272
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 156
        prompt_tokens: 78
        total_tokens: 234
        prompt_tokens_details: {cached_tokens: 30}
      id: chatcmpl-3i5VT37VM4VN2vnMgJJrXddhURSY1oZp
      timings:
        cache_n: 30
        prompt_n: 48
        prompt_ms: 474.175
        prompt_per_token_ms: 9.878645833333334
        prompt_per_second: 101.22844941213688
        predicted_n: 156
        predicted_ms: 7266.577
        predicted_per_token_ms: 46.881141935483875
        predicted_per_second: 21.33053843646052
  usage: {model: smollm3-3b, input: 78, output: 156, cached: 30}
  seconds: 7.77
