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
    - {content: 能不能改成周六派送？, role: user}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: 物流}
      created: 1799101192
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 3
        prompt_tokens: 164
        total_tokens: 167
        prompt_tokens_details: {cached_tokens: 146}
      id: chatcmpl-kmheDl4HHvTp4Ie9ycJ0eVsjqy5El40o
      timings:
        cache_n: 146
        prompt_n: 18
        prompt_ms: 233.894
        prompt_per_token_ms: 12.994111111111112
        prompt_per_second: 76.95793821132649
        predicted_n: 3
        predicted_ms: 85.304
        predicted_per_token_ms: 42.652
        predicted_per_second: 23.445559411047547
  usage: {model: smollm3-3b, input: 164, output: 3, cached: 146}
  seconds: 0.32
