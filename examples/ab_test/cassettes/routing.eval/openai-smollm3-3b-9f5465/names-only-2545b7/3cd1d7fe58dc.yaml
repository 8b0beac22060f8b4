# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 400, temperature: 0}
    messages:
    - content: |-
        Route this message to one desk: billing, repairs, lost or account.
        Answer with the desk's name only.

        Message: Someone's keys are lying in the basket at the harbour dock.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: Lost or account}
      created: 1799101715
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 4
        prompt_tokens: 77
        total_tokens: 81
        prompt_tokens_details: {cached_tokens: 55}
      id: chatcmpl-zPGtRH19XUnthnIbPHO1eMX5oj3BZ6PC
      timings:
        cache_n: 55
        prompt_n: 22
        prompt_ms: 286.629
        prompt_per_token_ms: 13.02859090909091
        prompt_per_second: 76.7542712007508
        predicted_n: 4
        predicted_ms: 131.086
        predicted_per_token_ms: 43.69533333333334
        predicted_per_second: 22.8857391330882
  usage: {model: smollm3-3b, input: 77, output: 4, cached: 55}
  seconds: 0.42
