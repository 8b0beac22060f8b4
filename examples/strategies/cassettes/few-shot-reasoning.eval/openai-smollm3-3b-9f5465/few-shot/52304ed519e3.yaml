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
    - content: A bus has 23 passengers. 8 get off and then 14 get on. How many are on the bus?
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message:
          role: assistant
          content: 'After 8 get off, there are 23 - 8 = 15 passengers. Then 14 get on, so 15 + 14 = 29 passengers. Answer: 29'
      created: 1799101200
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 40
        prompt_tokens: 180
        total_tokens: 220
        prompt_tokens_details: {cached_tokens: 147}
      id: chatcmpl-OLpd9Jv1TML4hYD5mo10ZrjO1ZnPvW7d
      timings:
        cache_n: 147
        prompt_n: 33
        prompt_ms: 376.699
        prompt_per_token_ms: 11.415121212121212
        prompt_per_second: 87.60309955694069
        predicted_n: 40
        predicted_ms: 1799.692
        predicted_per_token_ms: 46.14594871794872
        predicted_per_second: 21.670374708561244
  usage: {model: smollm3-3b, input: 180, output: 40, cached: 147}
  seconds: 2.18
