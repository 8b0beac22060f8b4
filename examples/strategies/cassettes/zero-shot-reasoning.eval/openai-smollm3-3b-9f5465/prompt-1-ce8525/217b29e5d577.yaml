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
        A coat costs 80 euros. It is reduced by 25%. How many euros does it cost now?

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
            Step 1: Calculate the discount amount.
            25% of 80 euros is (25/100) * 80 = 20 euros.

            Step 2: Subtract the discount from the original price.
            80 euros - 20 euros = 60 euros.

            Answer: 60
      created: 1799101264
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 57
        prompt_tokens: 77
        total_tokens: 134
        prompt_tokens_details: {cached_tokens: 31}
      id: chatcmpl-I6fl2vgF2lqBKcgQMvsgsUG5B9fkdNfq
      timings:
        cache_n: 31
        prompt_n: 46
        prompt_ms: 531.313
        prompt_per_token_ms: 11.550282608695651
        prompt_per_second: 86.57796816565752
        predicted_n: 57
        predicted_ms: 2589.239
        predicted_per_token_ms: 46.23641071428572
        predicted_per_second: 21.627976405422594
  usage: {model: smollm3-3b, input: 77, output: 57, cached: 31}
  seconds: 3.15
