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
    - {content: The cat is sleeping in the kitchen., role: user}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Le chat dort dans la cuisine.}
      created: 1799101248
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 8
        prompt_tokens: 77
        total_tokens: 85
        prompt_tokens_details: {cached_tokens: 19}
      id: chatcmpl-SuOZqENBub9uuJYDnSo2YSR8SQPsvTiW
      timings:
        cache_n: 19
        prompt_n: 58
        prompt_ms: 630.744
        prompt_per_token_ms: 10.874896551724138
        prompt_per_second: 91.95489770810345
        predicted_n: 8
        predicted_ms: 333.634
        predicted_per_token_ms: 47.662
        predicted_per_second: 20.9810750702866
  usage: {model: smollm3-3b, input: 77, output: 8, cached: 19}
  seconds: 0.97
