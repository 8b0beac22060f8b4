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
    - {content: The children are playing in the garden., role: user}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Les enfants jouent dans le jardin.}
      created: 1799101254
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 9
        prompt_tokens: 77
        total_tokens: 86
        prompt_tokens_details: {cached_tokens: 60}
      id: chatcmpl-Hx0CfZ2mlQMN8HHWSRpHWQKex3eTmZeo
      timings:
        cache_n: 60
        prompt_n: 17
        prompt_ms: 194.626
        prompt_per_token_ms: 11.448588235294118
        prompt_per_second: 87.34701427352974
        predicted_n: 9
        predicted_ms: 370.353
        predicted_per_token_ms: 46.294125
        predicted_per_second: 21.601013087513802
  usage: {model: smollm3-3b, input: 77, output: 9, cached: 60}
  seconds: 0.57
