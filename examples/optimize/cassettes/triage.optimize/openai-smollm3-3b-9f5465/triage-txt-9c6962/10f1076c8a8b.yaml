# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 12, temperature: 0}
    messages:
    - content: Is this note from a tenant urgent or routine? Could someone oil the bike shed's hinges?
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: length
        index: 0
        message: {role: assistant, content: 'To determine if the note is urgent or routine, I would'}
      created: 1799101867
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 58
        total_tokens: 70
        prompt_tokens_details: {cached_tokens: 40}
      id: chatcmpl-PplFfjrqde8djQvb84mXZfcc1SQ4o3Ps
      timings:
        cache_n: 40
        prompt_n: 18
        prompt_ms: 217.408
        prompt_per_token_ms: 12.078222222222221
        prompt_per_second: 82.79364144833679
        predicted_n: 12
        predicted_ms: 456.799
        predicted_per_token_ms: 41.527181818181816
        predicted_per_second: 24.08061313619338
  usage: {model: smollm3-3b, input: 58, output: 12, cached: 40}
  seconds: 0.68
