# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 12, temperature: 0}
    messages:
    - content: Is this note from a tenant urgent or routine? A pipe has burst in the cellar.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: length
        index: 0
        message: {role: assistant, content: To determine if the note from the tenant about a burst pipe}
      created: 1799101868
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 57
        total_tokens: 69
        prompt_tokens_details: {cached_tokens: 40}
      id: chatcmpl-fFv6JVOeRysAFuMkuTgKIRGcLxWQn1kZ
      timings:
        cache_n: 40
        prompt_n: 17
        prompt_ms: 206.06
        prompt_per_token_ms: 12.121176470588235
        prompt_per_second: 82.5002426477725
        predicted_n: 12
        predicted_ms: 448.945
        predicted_per_token_ms: 40.81318181818182
        predicted_per_second: 24.501887759079622
  usage: {model: smollm3-3b, input: 57, output: 12, cached: 40}
  seconds: 0.66
