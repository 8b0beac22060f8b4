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
    - {content: 'A baker makes 7 trays of 12 rolls and sells 59. How many rolls are left?', role: user}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message:
          role: assistant
          content: |-
            Total rolls made: 7 x 12 = 84
            Rolls sold: 59
            Rolls left: 84 - 59 = 25
            Answer: 25
      created: 1799101197
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 38
        prompt_tokens: 176
        total_tokens: 214
        prompt_tokens_details: {cached_tokens: 19}
      id: chatcmpl-B3HXW0ymugvJD1UapQmA6UATqrmxrcA7
      timings:
        cache_n: 19
        prompt_n: 157
        prompt_ms: 1648.981
        prompt_per_token_ms: 10.503063694267516
        prompt_per_second: 95.21031473376588
        predicted_n: 38
        predicted_ms: 1698.647
        predicted_per_token_ms: 45.90937837837838
        predicted_per_second: 21.782041825052527
  usage: {model: smollm3-3b, input: 176, output: 38, cached: 19}
  seconds: 3.36
