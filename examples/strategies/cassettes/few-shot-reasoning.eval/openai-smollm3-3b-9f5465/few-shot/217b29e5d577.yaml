# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 400, temperature: 0}
    messages:
    - {content: 'A shelf holds 4 rows of 9 books. 13 are lent out. How many remain?', role: user}
    - {content: 'The shelf holds 4 x 9 = 36 books. 36 - 13 = 23. Answer: 23', role: assistant}
    - {content: 'A rope is cut 3 times into equal pieces of 2 metres. How long was it?', role: user}
    - {content: '3 cuts make 4 pieces. 4 x 2 = 8 metres. Answer: 8', role: assistant}
    - content: A coat costs 80 euros. It is reduced by 25%. How many euros does it cost now?
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message:
          role: assistant
          content: '25% of 80 euros is 0.25 x 80 = 20 euros. The new price is 80 - 20 = 60 euros. Answer: 60'
      created: 1799101202
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 38
        prompt_tokens: 177
        total_tokens: 215
        prompt_tokens_details: {cached_tokens: 147}
      id: chatcmpl-jEyJEpkjkyONZNlpACkAXwYCu0JQkY2J
      timings:
        cache_n: 147
        prompt_n: 30
        prompt_ms: 409.203
        prompt_per_token_ms: 13.640099999999999
        prompt_per_second: 73.31324550406524
        predicted_n: 38
        predicted_ms: 1769.933
        predicted_per_token_ms: 47.83602702702703
        predicted_per_second: 20.904746111858472
  usage: {model: smollm3-3b, input: 177, output: 38, cached: 147}
  seconds: 2.18
