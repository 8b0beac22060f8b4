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
    - {content: Read the file missing.txt, role: user}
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
            function: {name: read_file, arguments: '{"path": "missing.txt"}'}
            id: oTkcxwa0kuCzj8fGaLV6EQURH1aiAacL
      created: 1799101032
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 21
        prompt_tokens: 452
        total_tokens: 473
        prompt_tokens_details: {cached_tokens: 438}
      id: chatcmpl-DPq8TdxOwWRYsgnRPsS7ZzaP9jGd3uwm
      timings:
        cache_n: 438
        prompt_n: 14
        prompt_ms: 240.606
        prompt_per_token_ms: 17.18614285714286
        prompt_per_second: 58.18641264141377
        predicted_n: 21
        predicted_ms: 969.101
        predicted_per_token_ms: 48.45505
        predicted_per_second: 20.637683791472714
  usage: {model: smollm3-3b, input: 452, output: 21, cached: 438}
  seconds: 1.22
- call: 2
  request:
    continues: 1
    messages:
    - content: null
      role: assistant
      tool_calls:
      - type: function
        id: oTkcxwa0kuCzj8fGaLV6EQURH1aiAacL
        function: {name: read_file, arguments: '{"path": "missing.txt"}'}
    - content: 'Error: ''missing.txt'' does not exist.'
      role: tool
      tool_call_id: oTkcxwa0kuCzj8fGaLV6EQURH1aiAacL
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message:
          role: assistant
          content: The file 'missing.txt' does not exist. Please check the file path and try again.
      created: 1799101033
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 20
        prompt_tokens: 499
        total_tokens: 519
        prompt_tokens_details: {cached_tokens: 472}
      id: chatcmpl-UUwIZg9B6ortBr4Jmjwz94aFLmE00XlD
      timings:
        cache_n: 472
        prompt_n: 27
        prompt_ms: 406.352
        prompt_per_token_ms: 15.050074074074073
        prompt_per_second: 66.44485569161712
        predicted_n: 20
        predicted_ms: 949.859
        predicted_per_token_ms: 49.99257894736842
        predicted_per_second: 20.002968861694207
  usage: {model: smollm3-3b, input: 499, output: 20, cached: 472}
  seconds: 1.37
