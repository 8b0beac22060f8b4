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
      max_completion_tokens: 200
      parallel_tool_calls: false
      tool_choice: required
      tools:
      - type: function
        function:
          name: refund
          description: Pay an order back.
          parameters:
            properties:
              order: {type: integer}
            required: [order]
            type: object
      - type: function
        function:
          name: Outcome
          description: How the request ended.
          parameters:
            properties:
              order: {type: integer}
              status:
                enum: [refunded, declined]
                type: string
            required: [order, status]
            type: object
    messages:
    - content: You handle refunds, using only tools. First call refund. Then call the Outcome tool.
      role: system
    - {content: Please refund order 7., role: user}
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
            function: {name: refund, arguments: '{"order": 7}'}
            id: Nnazj2L8XLCBz6DO57IlnWWxhl0YDXS2
      created: 1799104319
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 19
        prompt_tokens: 236
        total_tokens: 255
        prompt_tokens_details: {cached_tokens: 0}
      id: chatcmpl-nOBBN1OJBSXDKRql5Hat8idPOGljtgAZ
      timings:
        cache_n: 0
        prompt_n: 236
        prompt_ms: 2372.753
        prompt_per_token_ms: 10.05403813559322
        prompt_per_second: 99.4625230691943
        predicted_n: 19
        predicted_ms: 832.319
        predicted_per_token_ms: 46.23994444444444
        predicted_per_second: 21.626323561038497
  usage: {model: smollm3-3b, input: 236, output: 19}
  seconds: 3.21
- call: 2
  request:
    continues: 1
    messages:
    - content: null
      name: refunds
      role: assistant
      tool_calls:
      - type: function
        id: Nnazj2L8XLCBz6DO57IlnWWxhl0YDXS2
        function: {name: refund, arguments: '{"order": 7}'}
    - {content: Refunded 30 euros., role: tool, tool_call_id: Nnazj2L8XLCBz6DO57IlnWWxhl0YDXS2}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: tool_calls
        index: 0
        message:
          role: assistant
          content: "The order has been successfully refunded. The refund amount is 30 euros. \n\
            \n\
            Now, let's call the Outcome tool to update the status of the request. \n\
            \n\
            "
          tool_calls:
          - type: function
            function: {name: Outcome, arguments: '{"order": 7, "status": "refunded"}'}
            id: VNDOIK7nNu8HqiDa3KrDQ5TuhxqMTMOU
      created: 1799104322
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 59
        prompt_tokens: 277
        total_tokens: 336
        prompt_tokens_details: {cached_tokens: 254}
      id: chatcmpl-Kx5Z92paWqE23D95PMPcucBImxov7qnV
      timings:
        cache_n: 254
        prompt_n: 23
        prompt_ms: 334.425
        prompt_per_token_ms: 14.540217391304349
        prompt_per_second: 68.77476265231367
        predicted_n: 59
        predicted_ms: 2869.627
        predicted_per_token_ms: 49.47632758620689
        predicted_per_second: 20.211686048395837
  usage: {model: smollm3-3b, input: 277, output: 59, cached: 254}
  seconds: 3.21
