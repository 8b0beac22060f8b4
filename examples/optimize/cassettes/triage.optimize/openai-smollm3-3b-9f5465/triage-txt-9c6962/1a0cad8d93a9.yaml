# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 12, temperature: 0}
    messages:
    - content: Is this note from a tenant urgent or routine? I can smell gas next to the boiler.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: length
        index: 0
        message: {role: assistant, content: 'Based on the information you provided, the note about smelling gas'}
      created: 1799102287
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 58
        total_tokens: 70
        prompt_tokens_details: {cached_tokens: 40}
      id: chatcmpl-s26iGGvLgoqeSx1qbpfBFA3TfZbxlp5R
      timings:
        cache_n: 40
        prompt_n: 18
        prompt_ms: 246.658
        prompt_per_token_ms: 13.703222222222221
        prompt_per_second: 72.97553697832628
        predicted_n: 12
        predicted_ms: 496.805
        predicted_per_token_ms: 45.16409090909091
        predicted_per_second: 22.141484083292234
  usage: {model: smollm3-3b, input: 58, output: 12, cached: 40}
  seconds: 0.75
