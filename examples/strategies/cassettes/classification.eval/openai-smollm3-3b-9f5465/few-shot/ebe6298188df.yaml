# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 400, temperature: 0}
    messages:
    - {content: 把顾客留言归入一类：物流、退款、质量、账号。只回答类别。, role: system}
    - {content: 快递三天没有更新了。, role: user}
    - {content: 物流, role: assistant}
    - {content: 我不想要了，请把钱退给我。, role: user}
    - {content: 退款, role: assistant}
    - {content: 杯子才用一次就裂了。, role: user}
    - {content: 质量, role: assistant}
    - {content: 我忘记密码了。, role: user}
    - {content: 账号, role: assistant}
    - {content: 耳机左边没有声音。, role: user}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: 质量}
      created: 1799101193
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 2
        prompt_tokens: 162
        total_tokens: 164
        prompt_tokens_details: {cached_tokens: 146}
      id: chatcmpl-hbRXm1YZGI9Gfea40eJz1BN8K5Rk1G9G
      timings:
        cache_n: 146
        prompt_n: 16
        prompt_ms: 179.298
        prompt_per_token_ms: 11.206125
        prompt_per_second: 89.23691284899999
        predicted_n: 2
        predicted_ms: 45.345
        predicted_per_token_ms: 45.345
        predicted_per_second: 22.053148086889404
  usage: {model: smollm3-3b, input: 162, output: 2, cached: 146}
  seconds: 0.23
