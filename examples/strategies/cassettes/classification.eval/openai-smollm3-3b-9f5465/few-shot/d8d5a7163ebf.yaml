# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
clock:
  zone: Etc/UTC
  readings:
  - function: '__create_fn__.<locals>.__init__'
    times: ['2027-01-04T22:19:51.331461Z']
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
    - {content: 我的包裹什么时候能送到？, role: user}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: 物流}
      created: 1799101190
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 3
        prompt_tokens: 165
        total_tokens: 168
        prompt_tokens_details: {cached_tokens: 0}
      id: chatcmpl-akZqQw35u9Wg8oz7WkaOppBE0an0Of8h
      timings:
        cache_n: 0
        prompt_n: 165
        prompt_ms: 1646.054
        prompt_per_token_ms: 9.976084848484849
        prompt_per_second: 100.23972482069239
        predicted_n: 3
        predicted_ms: 86.772
        predicted_per_token_ms: 43.386
        predicted_per_second: 23.048909786567094
  usage: {model: smollm3-3b, input: 165, output: 3}
  seconds: 1.74
