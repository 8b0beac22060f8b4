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
      tools:
      - type: function
        function:
          name: find_book
          description: Say which shelf a book is on.
          parameters:
            type: object
            additionalProperties: false
            properties:
              title: {type: string}
            required: [title]
      - type: function
        function:
          name: split_fine
          description: Say how many cents of a fine each reader pays.
          parameters:
            type: object
            additionalProperties: false
            properties:
              cents: {type: integer}
              readers: {type: integer}
            required: [cents, readers]
    messages:
    - {content: Use your tools., role: system}
    - {content: 'Which shelf is Dune on?', role: user}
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
            function: {name: find_book, arguments: '{"title": "Dune"}'}
            id: vclJy3nRewZtD7ng5viXbiMBuJBNuLDw
      created: 1799104253
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 21
        prompt_tokens: 240
        total_tokens: 261
        prompt_tokens_details: {cached_tokens: 239}
      id: chatcmpl-qy7Xb0CvsFof1bdZvjNIeUNslYQ1MRc9
      timings:
        cache_n: 239
        prompt_n: 1
        prompt_ms: 58.309
        prompt_per_token_ms: 58.309
        prompt_per_second: 17.150011147507247
        predicted_n: 21
        predicted_ms: 998.292
        predicted_per_token_ms: 49.9146
        predicted_per_second: 20.034218445104237
  usage: {model: smollm3-3b, input: 240, output: 21, cached: 239}
  seconds: 1.06
- call: 2
  request:
    continues: 1
    messages:
    - content: null
      role: assistant
      tool_calls:
      - type: function
        id: vclJy3nRewZtD7ng5viXbiMBuJBNuLDw
        function: {name: find_book, arguments: '{"title": "Dune"}'}
    - content:
      - {type: text, text: Shelf B4.}
      role: tool
      tool_call_id: vclJy3nRewZtD7ng5viXbiMBuJBNuLDw
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: The book "Dune" is on Shelf B4.}
      created: 1799104254
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 13
        prompt_tokens: 282
        total_tokens: 295
        prompt_tokens_details: {cached_tokens: 260}
      id: chatcmpl-VZDNaW4RxQw1ieZleWx4DzmV1hPnpLLB
      timings:
        cache_n: 260
        prompt_n: 22
        prompt_ms: 334.544
        prompt_per_token_ms: 15.206545454545454
        prompt_per_second: 65.76115548328471
        predicted_n: 13
        predicted_ms: 621.759
        predicted_per_token_ms: 51.813250000000004
        predicted_per_second: 19.30008250785272
  usage: {model: smollm3-3b, input: 282, output: 13, cached: 260}
  seconds: 0.96
