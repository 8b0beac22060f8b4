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
    - {content: 'Actually, I forgot my keys.', role: user}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: 'En fait, j''ai oublié mes clés.'}
      created: 1799101253
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 14
        prompt_tokens: 76
        total_tokens: 90
        prompt_tokens_details: {cached_tokens: 60}
      id: chatcmpl-L3lKHzjEJfxtGFkXOizpKCJK2EXC0Tf2
      timings:
        cache_n: 60
        prompt_n: 16
        prompt_ms: 184.944
        prompt_per_token_ms: 11.559
        prompt_per_second: 86.51267410675665
        predicted_n: 14
        predicted_ms: 589.005
        predicted_per_token_ms: 45.308076923076925
        predicted_per_second: 22.071119939559086
  usage: {model: smollm3-3b, input: 76, output: 14, cached: 60}
  seconds: 0.78
