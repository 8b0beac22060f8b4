interactions:
- request:
    body: '{"model":"smollm3-3b","stream":false,"messages":[{"content":"What is 2
      + 3? Answer with a number.","role":"user"}]}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1:34529/v1/chat/completions
  response:
    body:
      string: '{"choices":[{"finish_reason":"stop","index":0,"message":{"role":"assistant","content":"The
        answer is 5."}}],"created":1799101051,"model":"smollm3-3b","system_fingerprint":"b1-0c1e570","object":"chat.completion","usage":{"completion_tokens":7,"prompt_tokens":52,"total_tokens":59,"prompt_tokens_details":{"cached_tokens":24}},"id":"chatcmpl-2y3ay8i53SQRQ1FV0T8zVpsSoVHi8eaW","timings":{"cache_n":24,"prompt_n":28,"prompt_ms":310.695,"prompt_per_token_ms":11.09625,"prompt_per_second":90.12053621719049,"predicted_n":7,"predicted_ms":273.445,"predicted_per_token_ms":45.57416666666666,"predicted_per_second":21.942255298140395}}'
    headers:
      content-type:
      - application/json; charset=utf-8
    http_version: HTTP/1.1
    status:
      code: 200
      message: OK
version: 1
