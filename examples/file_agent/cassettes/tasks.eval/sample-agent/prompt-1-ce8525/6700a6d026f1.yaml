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
    - {content: 'Which files are in this folder?', role: user}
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
            function: {name: list_files, arguments: '{}'}
            id: eWrLiURysgVVYvwocmc32uFaXwyoQUqr
      created: 1799101367
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 16
        prompt_tokens: 454
        total_tokens: 470
        prompt_tokens_details: {cached_tokens: 438}
      id: chatcmpl-7C2V906MZQnBvgzgf5IwdX1wgDfzVxxH
      timings:
        cache_n: 438
        prompt_n: 16
        prompt_ms: 201.202
        prompt_per_token_ms: 12.575125
        prompt_per_second: 79.52207234520532
        predicted_n: 16
        predicted_ms: 739.072
        predicted_per_token_ms: 49.27146666666667
        predicted_per_second: 20.29572220297887
  usage: {model: smollm3-3b, input: 454, output: 16, cached: 438}
  seconds: 0.95
- call: 2
  request:
    continues: 1
    messages:
    - content: null
      role: assistant
      tool_calls:
      - type: function
        id: eWrLiURysgVVYvwocmc32uFaXwyoQUqr
        function: {name: list_files, arguments: '{}'}
    - content: |-
        notes.txt
        stock.csv
      role: tool
      tool_call_id: eWrLiURysgVVYvwocmc32uFaXwyoQUqr
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message:
          role: assistant
          content: |-
            The files in the folder are:
            notes.txt
            stock.csv
      created: 1799101368
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 13
        prompt_tokens: 492
        total_tokens: 505
        prompt_tokens_details: {cached_tokens: 469}
      id: chatcmpl-0o6mUHIqXbgdh9To6urDFhoCJuO94b39
      timings:
        cache_n: 469
        prompt_n: 23
        prompt_ms: 374.735
        prompt_per_token_ms: 16.292826086956524
        prompt_per_second: 61.376706205718705
        predicted_n: 13
        predicted_ms: 580.785
        predicted_per_token_ms: 48.39875
        predicted_per_second: 20.661690642836852
  usage: {model: smollm3-3b, input: 492, output: 13, cached: 469}
  seconds: 0.96
