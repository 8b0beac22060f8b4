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
    - {content: 'Mia is 6 and her brother is half her age. How old is he when Mia is 20?', role: user}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message:
          role: assistant
          content: "When Mia is 20, her brother will be 20 - 6 = 14 years younger. So, her brother will be 6 + 14 = 20 - 6 = 14 years old when Mia is 20. Wait, that's not the right way to calculate it. Let's think again. \n\
            \n\
            Mia's brother is half her age when Mia is 6. So, her brother is 6 / 2 = 3 years old. \n\
            \n\
            When Mia is 20, her brother will be 20 - 6 = 14 years older. So, her brother will be 3 + 14 = 17 years old. \n\
            \n\
            Answer: 17"
      created: 1799101208
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 142
        prompt_tokens: 178
        total_tokens: 320
        prompt_tokens_details: {cached_tokens: 146}
      id: chatcmpl-POGOIrOMr9WJIBdYGzz0BNkCnIF0g8s1
      timings:
        cache_n: 146
        prompt_n: 32
        prompt_ms: 341.554
        prompt_per_token_ms: 10.6735625
        prompt_per_second: 93.68943124659644
        predicted_n: 142
        predicted_ms: 6430.857
        predicted_per_token_ms: 45.60891489361702
        predicted_per_second: 21.925538073696867
  usage: {model: smollm3-3b, input: 178, output: 142, cached: 146}
  seconds: 6.78
