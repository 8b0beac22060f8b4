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
        A fence 30 metres long has a post every 5 metres and at both ends. How many posts are there?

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
            First, let's divide the fence length by the distance between posts to find the number of intervals between posts. 30 meters / 5 meters = 6 intervals.

            Since there is a post at both ends, we need to add 1 post for each end. So, we have 6 intervals + 2 posts = 8 posts.

            Answer: 8
      created: 1799101276
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 75
        prompt_tokens: 79
        total_tokens: 154
        prompt_tokens_details: {cached_tokens: 30}
      id: chatcmpl-EddEP6uWXAh7dxsvb7HjpX1kyICq1sF4
      timings:
        cache_n: 30
        prompt_n: 49
        prompt_ms: 487.586
        prompt_per_token_ms: 9.950734693877552
        prompt_per_second: 100.49509214784673
        predicted_n: 75
        predicted_ms: 3434.688
        predicted_per_token_ms: 46.414702702702705
        predicted_per_second: 21.544897236663125
  usage: {model: smollm3-3b, input: 79, output: 75, cached: 30}
  seconds: 3.97
