# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 400, temperature: 0}
    messages:
    - {content: Translate English into French. Give only the translation., role: system}
    - {content: The window is open., role: user}
    - {content: La fenêtre est ouverte., role: assistant}
    - {content: We bought bread and cheese., role: user}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Nous avons acheté du pain et du fromage.}
      created: 1799101249
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 13
        prompt_tokens: 75
        total_tokens: 88
        prompt_tokens_details: {cached_tokens: 60}
      id: chatcmpl-zU0VlC6RrFoWZoZpXsZzKzliSOZ8o0bH
      timings:
        cache_n: 60
        prompt_n: 15
        prompt_ms: 262.477
        prompt_per_token_ms: 17.498466666666666
        prompt_per_second: 57.147864384307965
        predicted_n: 13
        predicted_ms: 552.438
        predicted_per_token_ms: 46.0365
        predicted_per_second: 21.721894583645586
  usage: {model: smollm3-3b, input: 75, output: 13, cached: 60}
  seconds: 0.82
