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
    - {content: Write the word hello to greeting.txt., role: user}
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
            function: {name: write_file, arguments: '{"path": "greeting.txt", "content": "hello"}'}
            id: tsDR43Eevt60iEKIoXmB3A5qdxwxewVs
      created: 1799101377
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 28
        prompt_tokens: 455
        total_tokens: 483
        prompt_tokens_details: {cached_tokens: 438}
      id: chatcmpl-vq5uLmX4tbsH2wdeV50tx9hTWBzKAKzL
      timings:
        cache_n: 438
        prompt_n: 17
        prompt_ms: 233.568
        prompt_per_token_ms: 13.73929411764706
        prompt_per_second: 72.78394300589122
        predicted_n: 28
        predicted_ms: 1453.143
        predicted_per_token_ms: 53.82011111111111
        predicted_per_second: 18.580415003891567
  usage: {model: smollm3-3b, input: 455, output: 28, cached: 438}
  seconds: 1.69
- call: 2
  request:
    continues: 1
    messages:
    - content: null
      role: assistant
      tool_calls:
      - type: function
        id: tsDR43Eevt60iEKIoXmB3A5qdxwxewVs
        function: {name: write_file, arguments: '{"path": "greeting.txt", "content": "hello"}'}
    - content: Wrote 5 characters to 'greeting.txt'.
      role: tool
      tool_call_id: tsDR43Eevt60iEKIoXmB3A5qdxwxewVs
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message:
          role: assistant
          content: The operation was successful. The word "hello" has been written to the file greeting.txt.
      created: 1799101378
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 20
        prompt_tokens: 510
        total_tokens: 530
        prompt_tokens_details: {cached_tokens: 482}
      id: chatcmpl-JuQt4zjPoa8DkAqbILvUYz7kMZ5n4i3w
      timings:
        cache_n: 482
        prompt_n: 28
        prompt_ms: 399.665
        prompt_per_token_ms: 14.273750000000001
        prompt_per_second: 70.0586741395919
        predicted_n: 20
        predicted_ms: 1069.784
        predicted_per_token_ms: 56.30442105263158
        predicted_per_second: 17.76059466210001
  usage: {model: smollm3-3b, input: 510, output: 20, cached: 482}
  seconds: 1.48
