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
    - {content: 'What does plan.txt say?', role: user}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: tool_calls
        index: 0
        message:
          role: assistant
          content: "To get the content of plan.txt, you can use the following JSON:\n\n"
          tool_calls:
          - type: function
            function: {name: read_file, arguments: '{"path": "plan.txt"}'}
            id: xszhGx9uusxKzOj0AcWAMRv6lJIzTkUz
      created: 1799101397
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 36
        prompt_tokens: 453
        total_tokens: 489
        prompt_tokens_details: {cached_tokens: 438}
      id: chatcmpl-kkXyrUV7yFMljYmcHmmvXnaUYNilj1Ry
      timings:
        cache_n: 438
        prompt_n: 15
        prompt_ms: 304.872
        prompt_per_token_ms: 20.3248
        prompt_per_second: 49.20097614736676
        predicted_n: 36
        predicted_ms: 1776.87
        predicted_per_token_ms: 50.767714285714284
        predicted_per_second: 19.69755806558724
  usage: {model: smollm3-3b, input: 453, output: 36, cached: 438}
  seconds: 2.09
- call: 2
  request:
    continues: 1
    messages:
    - content: "To get the content of plan.txt, you can use the following JSON:\n\n"
      role: assistant
      tool_calls:
      - type: function
        id: xszhGx9uusxKzOj0AcWAMRv6lJIzTkUz
        function: {name: read_file, arguments: '{"path": "plan.txt"}'}
    - content: 'Error: ''plan.txt'' does not exist.'
      role: tool
      tool_call_id: xszhGx9uusxKzOj0AcWAMRv6lJIzTkUz
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message:
          role: assistant
          content: The file 'plan.txt' does not exist. You might want to check the file path or name and try again.
      created: 1799101399
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 25
        prompt_tokens: 515
        total_tokens: 540
        prompt_tokens_details: {cached_tokens: 488}
      id: chatcmpl-3bWqfZtJ479iZnBlHtGlMT7Ij5rn2FUf
      timings:
        cache_n: 488
        prompt_n: 27
        prompt_ms: 438.104
        prompt_per_token_ms: 16.226074074074074
        prompt_per_second: 61.629202198564734
        predicted_n: 25
        predicted_ms: 1391.552
        predicted_per_token_ms: 57.98133333333333
        predicted_per_second: 17.246930046451734
  usage: {model: smollm3-3b, input: 515, output: 25, cached: 488}
  seconds: 1.84
