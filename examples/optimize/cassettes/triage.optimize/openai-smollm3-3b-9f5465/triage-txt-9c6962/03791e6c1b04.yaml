# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 12, temperature: 0}
    messages:
    - {content: 'Is this note from a tenant urgent or routine? A coat hook has come loose.', role: user}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: length
        index: 0
        message: {role: assistant, content: To determine if the note about a loose coat hook is urgent}
      created: 1799101879
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 56
        total_tokens: 68
        prompt_tokens_details: {cached_tokens: 40}
      id: chatcmpl-ep4JScsHiCziuiZhKXJvSqAsCTApfxM2
      timings:
        cache_n: 40
        prompt_n: 16
        prompt_ms: 172.164
        prompt_per_token_ms: 10.76025
        prompt_per_second: 92.93464371180967
        predicted_n: 12
        predicted_ms: 478.128
        predicted_per_token_ms: 43.466181818181816
        predicted_per_second: 23.006391593882807
  usage: {model: smollm3-3b, input: 56, output: 12, cached: 40}
  seconds: 0.65
