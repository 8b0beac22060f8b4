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
      max_tokens: 400
      temperature: 0
    messages:
    - content: You are a helpful assistant with tools for files and the time. Call a tool only when the task needs it, and wait for its result before you use it. Answer briefly, in the user's language.
      role: system
    - {content: memo.txt に「こんにちは」と書いてください。, role: user}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: tool_calls
        index: 0
        message:
          role: assistant
          content: "Sure, I'll write \"こんにちは\" to memo.txt.\n\n"
          tool_calls:
          - type: function
            function: {name: write_file, arguments: '{"path": "memo.txt", "content": "こんにちは"}'}
            id: '6EYBkHI5A4MKsZ9KqGceZCx19rYdABb6'
      created: 1799101381
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 39
        prompt_tokens: 457
        total_tokens: 496
        prompt_tokens_details: {cached_tokens: 438}
      id: chatcmpl-svxD8FVioVFCeJYWfAYV8y9sPSIKaNJN
      timings:
        cache_n: 438
        prompt_n: 19
        prompt_ms: 307.618
        prompt_per_token_ms: 16.190421052631578
        prompt_per_second: 61.764916227268884
        predicted_n: 39
        predicted_ms: 2049.445
        predicted_per_token_ms: 53.93276315789474
        predicted_per_second: 18.541605166276725
  usage: {model: smollm3-3b, input: 457, output: 39, cached: 438}
  seconds: 2.36
- call: 2
  request:
    continues: 1
    messages:
    - content: "Sure, I'll write \"こんにちは\" to memo.txt.\n\n"
      role: assistant
      tool_calls:
      - type: function
        id: '6EYBkHI5A4MKsZ9KqGceZCx19rYdABb6'
        function: {name: write_file, arguments: '{"path": "memo.txt", "content": "こんにちは"}'}
    - content: Wrote 5 characters to 'memo.txt'.
      role: tool
      tool_call_id: '6EYBkHI5A4MKsZ9KqGceZCx19rYdABb6'
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message:
          role: assistant
          content: The operation was successful. The file 'memo.txt' now contains the text "こんにちは".
      created: 1799101382
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 19
        prompt_tokens: 522
        total_tokens: 541
        prompt_tokens_details: {cached_tokens: 495}
      id: chatcmpl-fr5pe9cjx4GV1y0yVKS6T6zaW5LhsusN
      timings:
        cache_n: 495
        prompt_n: 27
        prompt_ms: 439.25
        prompt_per_token_ms: 16.26851851851852
        prompt_per_second: 61.46841206602163
        predicted_n: 19
        predicted_ms: 992.934
        predicted_per_token_ms: 55.163
        predicted_per_second: 18.128093105886194
  usage: {model: smollm3-3b, input: 522, output: 19, cached: 495}
  seconds: 1.44
