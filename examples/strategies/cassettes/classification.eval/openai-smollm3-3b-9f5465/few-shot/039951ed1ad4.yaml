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
    - {content: 显示已签收，可是我没有收到。, role: user}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: 物流}
      created: 1799101191
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 3
        prompt_tokens: 165
        total_tokens: 168
        prompt_tokens_details: {cached_tokens: 146}
      id: chatcmpl-Mojr9B0QMlwkEA5DmS351tiS87PWIv96
      timings:
        cache_n: 146
        prompt_n: 19
        prompt_ms: 375.861
        prompt_per_token_ms: 19.78215789473684
        prompt_per_second: 50.55060248336487
        predicted_n: 3
        predicted_ms: 95.794
        predicted_per_token_ms: 47.897
        predicted_per_second: 20.87813432991628
  usage: {model: smollm3-3b, input: 165, output: 3, cached: 146}
  seconds: 0.48
