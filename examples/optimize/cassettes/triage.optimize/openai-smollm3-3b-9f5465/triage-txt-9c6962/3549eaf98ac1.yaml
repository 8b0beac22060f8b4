# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 12, temperature: 0}
    messages:
    - content: Is this note from a tenant urgent or routine? The bedroom blind is slow to roll up.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: length
        index: 0
        message: {role: assistant, content: 'To determine if the note is urgent or routine, we need'}
      created: 1799102295
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 58
        total_tokens: 70
        prompt_tokens_details: {cached_tokens: 41}
      id: chatcmpl-M86SrOfugaOBReAsyRsFzGXlthvFCNH6
      timings:
        cache_n: 41
        prompt_n: 17
        prompt_ms: 206.18
        prompt_per_token_ms: 12.128235294117648
        prompt_per_second: 82.45222621010767
        predicted_n: 12
        predicted_ms: 488.577
        predicted_per_token_ms: 44.41609090909091
        predicted_per_second: 22.51436314030337
  usage: {model: smollm3-3b, input: 58, output: 12, cached: 41}
  seconds: 0.7
