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
    - {content: My sister lives near the station., role: user}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Ma sœur vit près de la gare.}
      created: 1799101249
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 11
        prompt_tokens: 76
        total_tokens: 87
        prompt_tokens_details: {cached_tokens: 60}
      id: chatcmpl-iYedX95rS4F6bg9tUM5lymTr0vtWfisZ
      timings:
        cache_n: 60
        prompt_n: 16
        prompt_ms: 161.999
        prompt_per_token_ms: 10.1249375
        prompt_per_second: 98.76604176568992
        predicted_n: 11
        predicted_ms: 460.221
        predicted_per_token_ms: 46.0221
        predicted_per_second: 21.728691215742003
  usage: {model: smollm3-3b, input: 76, output: 11, cached: 60}
  seconds: 0.63
