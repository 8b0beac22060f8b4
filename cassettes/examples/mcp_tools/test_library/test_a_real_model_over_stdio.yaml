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
            id: '8CtZZkeiwf83VxPj2dPhtSXCP4AFK9cf'
      created: 1799104250
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 21
        prompt_tokens: 240
        total_tokens: 261
        prompt_tokens_details: {cached_tokens: 19}
      id: chatcmpl-1ldTRHwOcsI2ABGoMLyVfOx8Wme96ckd
      timings:
        cache_n: 19
        prompt_n: 221
        prompt_ms: 2307.294
        prompt_per_token_ms: 10.440244343891402
        prompt_per_second: 95.78319884678763
        predicted_n: 21
        predicted_ms: 1010.34
        predicted_per_token_ms: 50.517
        predicted_per_second: 19.795316428133102
  usage: {model: smollm3-3b, input: 240, output: 21, cached: 19}
  seconds: 3.33
- call: 2
  request:
    continues: 1
    messages:
    - content: null
      role: assistant
      tool_calls:
      - type: function
        id: '8CtZZkeiwf83VxPj2dPhtSXCP4AFK9cf'
        function: {name: find_book, arguments: '{"title": "Dune"}'}
    - content:
      - {type: text, text: Shelf B4.}
      role: tool
      tool_call_id: '8CtZZkeiwf83VxPj2dPhtSXCP4AFK9cf'
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: The book "Dune" is on Shelf B4.}
      created: 1799104251
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 13
        prompt_tokens: 282
        total_tokens: 295
        prompt_tokens_details: {cached_tokens: 260}
      id: chatcmpl-ssFjWeITr1gyM0ldHbdA2m8a8rlAw5UG
      timings:
        cache_n: 260
        prompt_n: 22
        prompt_ms: 330.466
        prompt_per_token_ms: 15.021181818181818
        prompt_per_second: 66.57265800415172
        predicted_n: 13
        predicted_ms: 607.832
        predicted_per_token_ms: 50.65266666666667
        predicted_per_second: 19.742297213703786
  usage: {model: smollm3-3b, input: 282, output: 13, cached: 260}
  seconds: 0.94
