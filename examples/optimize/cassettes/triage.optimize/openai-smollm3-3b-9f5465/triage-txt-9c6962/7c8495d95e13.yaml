# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 12, temperature: 0}
    messages:
    - content: Is this note from a tenant urgent or routine? There is a small chip in a bathroom tile.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: length
        index: 0
        message: {role: assistant, content: 'To determine if the note is urgent or routine, we need'}
      created: 1799102292
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 59
        total_tokens: 71
        prompt_tokens_details: {cached_tokens: 40}
      id: chatcmpl-EEJIqBCkEFhgnh4GQhEbEVSAQDupSD0S
      timings:
        cache_n: 40
        prompt_n: 19
        prompt_ms: 248.39
        prompt_per_token_ms: 13.073157894736841
        prompt_per_second: 76.49261242401063
        predicted_n: 12
        predicted_ms: 473.685
        predicted_per_token_ms: 43.06227272727273
        predicted_per_second: 23.222183518583023
  usage: {model: smollm3-3b, input: 59, output: 12, cached: 40}
  seconds: 0.73
