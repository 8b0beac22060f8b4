# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json:
      model: smollm3-3b
      stream: false
      tools:
      - type: function
        function:
          name: count_in_stock
          description: Say how many of an item are in stock.
          parameters:
            properties:
              item: {type: string}
            required: [item]
            type: object
    messages:
    - {content: Look stock up with your tool., role: system}
    - {content: 'How many pens are in stock?', role: user}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: tool_calls
        index: 0
        message:
          role: assistant
          content: ''
          tool_calls:
          - type: function
            function: {name: count_in_stock, arguments: '{"item": "pens"}'}
            id: '0bgf0a4LqsAm7kJb4sWdtwd7o7wqV5TU'
      created: 1799103209
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 22
        prompt_tokens: 157
        total_tokens: 179
        prompt_tokens_details: {cached_tokens: 0}
      id: chatcmpl-nDd6R9HJbXLd03oxHIdGSkwOns47VWJW
      timings:
        cache_n: 0
        prompt_n: 157
        prompt_ms: 1561.347
        prompt_per_token_ms: 9.94488535031847
        prompt_per_second: 100.55420095596943
        predicted_n: 22
        predicted_ms: 979.403
        predicted_per_token_ms: 46.638238095238094
        predicted_per_second: 21.44163332152342
  usage: {model: smollm3-3b, input: 157, output: 22}
  seconds: 2.55
- call: 2
  request:
    continues: 1
    messages:
    - content: null
      role: assistant
      tool_calls:
      - type: function
        id: '0bgf0a4LqsAm7kJb4sWdtwd7o7wqV5TU'
        function: {name: count_in_stock, arguments: '{"item": "pens"}'}
    - {content: '12 in stock.', role: tool, tool_call_id: '0bgf0a4LqsAm7kJb4sWdtwd7o7wqV5TU'}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: There are 12 pens in stock.}
      created: 1799103209
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 9
        prompt_tokens: 199
        total_tokens: 208
        prompt_tokens_details: {cached_tokens: 178}
      id: chatcmpl-qb9Yq0k22j1gK16MZR89UqkBdojtCbTd
      timings:
        cache_n: 178
        prompt_n: 21
        prompt_ms: 245.358
        prompt_per_token_ms: 11.683714285714286
        prompt_per_second: 85.58922064901083
        predicted_n: 9
        predicted_ms: 374.813
        predicted_per_token_ms: 46.851625
        predicted_per_second: 21.343976863129082
  usage: {model: smollm3-3b, input: 199, output: 9, cached: 178}
  seconds: 0.63
