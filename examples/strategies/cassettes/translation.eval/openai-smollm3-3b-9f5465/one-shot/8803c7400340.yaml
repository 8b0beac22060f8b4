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
    - {content: She is twenty years old., role: user}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Elle a vingt ans.}
      created: 1799101251
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 8
        prompt_tokens: 75
        total_tokens: 83
        prompt_tokens_details: {cached_tokens: 60}
      id: chatcmpl-i1AQZcW7E0g1kMIWS58KsCtxbkGhAbeM
      timings:
        cache_n: 60
        prompt_n: 15
        prompt_ms: 258.284
        prompt_per_token_ms: 17.218933333333332
        prompt_per_second: 58.07560669650463
        predicted_n: 8
        predicted_ms: 323.707
        predicted_per_token_ms: 46.243857142857145
        predicted_per_second: 21.624493755155125
  usage: {model: smollm3-3b, input: 75, output: 8, cached: 60}
  seconds: 0.59
