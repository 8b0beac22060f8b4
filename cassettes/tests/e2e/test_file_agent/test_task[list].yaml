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
    - {content: 'Which files are in the workspace?', role: user}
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
            id: RtaUFAHJ32aQvbV5HXv3WFTGhlN6h1Ka
      created: 1799101039
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 16
        prompt_tokens: 454
        total_tokens: 470
        prompt_tokens_details: {cached_tokens: 438}
      id: chatcmpl-VLV34ODe7sJF50jQ7bQY9lQxXFnGA0rd
      timings:
        cache_n: 438
        prompt_n: 16
        prompt_ms: 194.201
        prompt_per_token_ms: 12.1375625
        prompt_per_second: 82.38886514487567
        predicted_n: 16
        predicted_ms: 745.053
        predicted_per_token_ms: 49.6702
        predicted_per_second: 20.132795921900858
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
        id: RtaUFAHJ32aQvbV5HXv3WFTGhlN6h1Ka
        function: {name: list_files, arguments: '{}'}
    - content: |-
        plan.txt
        server.log
      role: tool
      tool_call_id: RtaUFAHJ32aQvbV5HXv3WFTGhlN6h1Ka
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message:
          role: assistant
          content: |-
            The files in the workspace are:
            - plan.txt
            - server.log
      created: 1799101040
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 15
        prompt_tokens: 492
        total_tokens: 507
        prompt_tokens_details: {cached_tokens: 469}
      id: chatcmpl-VT3nSf4axdPFPgsZHAwAIop7YeUyNp1B
      timings:
        cache_n: 469
        prompt_n: 23
        prompt_ms: 339.224
        prompt_per_token_ms: 14.74886956521739
        prompt_per_second: 67.8018064759569
        predicted_n: 15
        predicted_ms: 703.338
        predicted_per_token_ms: 50.23842857142857
        predicted_per_second: 19.905081198513376
  usage: {model: smollm3-3b, input: 492, output: 15, cached: 469}
  seconds: 1.05
