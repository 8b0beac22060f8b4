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
    - {content: 'Read @{tmp_path}/note.txt and tell me the door code.', role: user}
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
            function: {name: read_file, arguments: '{"path": "@{tmp_path}/note.txt"}'}
            id: hWnQU0tHVE9vtl8S5Gia7ZbUSGk3Quf7
      created: 1799101025
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 41
        prompt_tokens: 478
        total_tokens: 519
        prompt_tokens_details: {cached_tokens: 438}
      id: chatcmpl-YpBhxs7KxLq3ATRGghxrGqRT6T7nGjPK
      timings:
        cache_n: 438
        prompt_n: 40
        prompt_ms: 497.543
        prompt_per_token_ms: 12.438575
        prompt_per_second: 80.39506133138241
        predicted_n: 41
        predicted_ms: 1959.601
        predicted_per_token_ms: 48.990025
        predicted_per_second: 20.41231863017012
  usage: {model: smollm3-3b, input: 478, output: 41, cached: 438}
  seconds: 2.46
- call: 2
  request:
    continues: 1
    messages:
    - content: null
      role: assistant
      tool_calls:
      - type: function
        id: hWnQU0tHVE9vtl8S5Gia7ZbUSGk3Quf7
        function: {name: read_file, arguments: '{"path": "@{tmp_path}/note.txt"}'}
    - {content: The door code is 4821., role: tool, tool_call_id: hWnQU0tHVE9vtl8S5Gia7ZbUSGk3Quf7}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: The door code is 4821.}
      created: 1799101026
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 9
        prompt_tokens: 543
        total_tokens: 552
        prompt_tokens_details: {cached_tokens: 518}
      id: chatcmpl-63Aw4UsOIKnjMG5TjfZstWkne7n8g8uJ
      timings:
        cache_n: 518
        prompt_n: 25
        prompt_ms: 351.853
        prompt_per_token_ms: 14.07412
        prompt_per_second: 71.05239972374827
        predicted_n: 9
        predicted_ms: 414.339
        predicted_per_token_ms: 51.792375
        predicted_per_second: 19.307861437132395
  usage: {model: smollm3-3b, input: 543, output: 9, cached: 518}
  seconds: 0.77
