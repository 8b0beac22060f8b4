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
    - {content: I am thirsty., role: user}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: J'ai soif.}
      created: 1799101251
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 6
        prompt_tokens: 73
        total_tokens: 79
        prompt_tokens_details: {cached_tokens: 60}
      id: chatcmpl-msUaOjpwIqCtxtyrgmoh4tyWFF9mkFp5
      timings:
        cache_n: 60
        prompt_n: 13
        prompt_ms: 204.012
        prompt_per_token_ms: 15.69323076923077
        prompt_per_second: 63.72174185832206
        predicted_n: 6
        predicted_ms: 241.246
        predicted_per_token_ms: 48.2492
        predicted_per_second: 20.725732240120042
  usage: {model: smollm3-3b, input: 73, output: 6, cached: 60}
  seconds: 0.45
