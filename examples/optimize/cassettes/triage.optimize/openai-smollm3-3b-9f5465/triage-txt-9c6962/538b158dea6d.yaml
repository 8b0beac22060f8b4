# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 12, temperature: 0}
    messages:
    - {content: 'Is this note from a tenant urgent or routine? One cupboard door squeaks.', role: user}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: length
        index: 0
        message: {role: assistant, content: The note from the tenant about the squeaking cupboard door could}
      created: 1799102285
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 55
        total_tokens: 67
        prompt_tokens_details: {cached_tokens: 40}
      id: chatcmpl-sTAeicEldiIktKaE9bWKNjDD5BDWEup4
      timings:
        cache_n: 40
        prompt_n: 15
        prompt_ms: 264.06
        prompt_per_token_ms: 17.604
        prompt_per_second: 56.80527152919791
        predicted_n: 12
        predicted_ms: 480.442
        predicted_per_token_ms: 43.676545454545455
        predicted_per_second: 22.89558365005557
  usage: {model: smollm3-3b, input: 55, output: 12, cached: 40}
  seconds: 0.75
