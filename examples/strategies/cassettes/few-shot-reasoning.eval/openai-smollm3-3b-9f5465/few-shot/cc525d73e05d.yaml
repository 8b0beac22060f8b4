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
    - content: A fence 30 metres long has a post every 5 metres and at both ends. How many posts are there?
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message:
          role: assistant
          content: 'The fence is 30 metres long. With a post every 5 metres, we have posts at 0, 5, 10, 15, 20, 25, and 30 metres. That''s 7 posts in total. Answer: 7'
      created: 1799101212
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 56
        prompt_tokens: 179
        total_tokens: 235
        prompt_tokens_details: {cached_tokens: 146}
      id: chatcmpl-XZfbXQgV1L6mO0spkoCtSd4Nf7upbWnm
      timings:
        cache_n: 146
        prompt_n: 33
        prompt_ms: 356.555
        prompt_per_token_ms: 10.80469696969697
        prompt_per_second: 92.55234115353873
        predicted_n: 56
        predicted_ms: 2652.122
        predicted_per_token_ms: 48.2204
        predicted_per_second: 20.738110841054823
  usage: {model: smollm3-3b, input: 179, output: 56, cached: 146}
  seconds: 3.02
