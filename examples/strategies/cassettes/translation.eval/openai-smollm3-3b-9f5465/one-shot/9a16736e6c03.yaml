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
    - {content: It will rain tomorrow., role: user}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Il va pleuvoir demain.}
      created: 1799101252
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 9
        prompt_tokens: 74
        total_tokens: 83
        prompt_tokens_details: {cached_tokens: 60}
      id: chatcmpl-7lhRhcLniFjqZDgmXee446An9RCCEHL0
      timings:
        cache_n: 60
        prompt_n: 14
        prompt_ms: 228.239
        prompt_per_token_ms: 16.302785714285715
        prompt_per_second: 61.33921021385477
        predicted_n: 9
        predicted_ms: 368.751
        predicted_per_token_ms: 46.093875
        predicted_per_second: 21.694856420728353
  usage: {model: smollm3-3b, input: 74, output: 9, cached: 60}
  seconds: 0.6
