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
          name: read_file
          description: Read a text file.
          parameters:
            properties:
              path: {type: string}
              max_size_mb: {default: 10, exclusiveMinimum: 0, type: number}
            required: [path]
            type: object
      - type: function
        function:
          name: write_file
          description: Write text to a file, replacing what it held.
          parameters:
            properties:
              path: {type: string}
              content: {type: string}
            required: [path, content]
            type: object
      - type: function
        function:
          name: list_files
          description: List the files in a folder.
          parameters:
            properties:
              path: {default: '.', type: string}
            type: object
      - type: function
        function:
          name: search_in_file
          description: Find the lines of one file that match a word or regular expression.
          parameters:
            properties:
              path: {type: string}
              pattern: {type: string}
            required: [path, pattern]
            type: object
      - type: function
        function:
          name: get_current_time
          description: Get the current date and time.
          parameters:
            properties: {}
            type: object
    messages:
    - content: You are a helpful assistant with tools for files and the time. Call a tool only when the task needs it, and wait for its result before you use it. Answer briefly, in the user's language.
      role: system
    - {content: 请读取 plan.txt，告诉我会议在哪个城市举行。, role: user}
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
            function: {name: read_file, arguments: '{"path": "plan.txt"}'}
            id: OW8eWVCGNFiZdFLVcvZHxLun3JdGYMBF
      created: 1799101049
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 21
        prompt_tokens: 463
        total_tokens: 484
        prompt_tokens_details: {cached_tokens: 438}
      id: chatcmpl-egqEBHzNKKcGOpunjp6YQbKhtekIzxce
      timings:
        cache_n: 438
        prompt_n: 25
        prompt_ms: 347.388
        prompt_per_token_ms: 13.89552
        prompt_per_second: 71.9656407244925
        predicted_n: 21
        predicted_ms: 979.357
        predicted_per_token_ms: 48.96785
        predicted_per_second: 20.42156231078146
  usage: {model: smollm3-3b, input: 463, output: 21, cached: 438}
  seconds: 1.33
- call: 2
  request:
    continues: 1
    messages:
    - content: null
      role: assistant
      tool_calls:
      - type: function
        id: OW8eWVCGNFiZdFLVcvZHxLun3JdGYMBF
        function: {name: read_file, arguments: '{"path": "plan.txt"}'}
    - {content: 会议将在上海举行。, role: tool, tool_call_id: OW8eWVCGNFiZdFLVcvZHxLun3JdGYMBF}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: 会议将在上海举行。}
      created: 1799101050
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 8
        prompt_tokens: 507
        total_tokens: 515
        prompt_tokens_details: {cached_tokens: 483}
      id: chatcmpl-Uo221YTyyyS0O2bdeiamJ4iB0xfxO1Gs
      timings:
        cache_n: 483
        prompt_n: 24
        prompt_ms: 322.602
        prompt_per_token_ms: 13.441749999999999
        prompt_per_second: 74.39507504603196
        predicted_n: 8
        predicted_ms: 356.498
        predicted_per_token_ms: 50.928285714285714
        predicted_per_second: 19.63545377533675
  usage: {model: smollm3-3b, input: 507, output: 8, cached: 483}
  seconds: 0.69
