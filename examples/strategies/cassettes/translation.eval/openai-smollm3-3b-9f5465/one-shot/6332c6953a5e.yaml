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
    - {content: The library is closed on Sundays., role: user}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: La bibliothèque est fermée le dimanche.}
      created: 1799101250
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 13
        prompt_tokens: 76
        total_tokens: 89
        prompt_tokens_details: {cached_tokens: 60}
      id: chatcmpl-RozdRqI3k0P896tBcEmpj5YBjnrVyOda
      timings:
        cache_n: 60
        prompt_n: 16
        prompt_ms: 158.142
        prompt_per_token_ms: 9.883875
        prompt_per_second: 101.17489345019034
        predicted_n: 13
        predicted_ms: 554.764
        predicted_per_token_ms: 46.230333333333334
        predicted_per_second: 21.63081959175433
  usage: {model: smollm3-3b, input: 76, output: 13, cached: 60}
  seconds: 0.72
