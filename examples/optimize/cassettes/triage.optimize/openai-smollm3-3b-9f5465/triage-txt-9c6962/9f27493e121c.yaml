# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 12, temperature: 0}
    messages:
    - {content: 'Is this note from a tenant urgent or routine? The fire exit is jammed shut.', role: user}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: length
        index: 0
        message: {role: assistant, content: The note from a tenant stating that the fire exit is jam}
      created: 1799101850
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 57
        total_tokens: 69
        prompt_tokens_details: {cached_tokens: 40}
      id: chatcmpl-gIS7IJLMuwIL7lZINlsGZVcqcUmSHrp7
      timings:
        cache_n: 40
        prompt_n: 17
        prompt_ms: 191.675
        prompt_per_token_ms: 11.275
        prompt_per_second: 88.69179600886918
        predicted_n: 12
        predicted_ms: 461.76
        predicted_per_token_ms: 41.97818181818182
        predicted_per_second: 23.82189882189882
  usage: {model: smollm3-3b, input: 57, output: 12, cached: 40}
  seconds: 0.66
