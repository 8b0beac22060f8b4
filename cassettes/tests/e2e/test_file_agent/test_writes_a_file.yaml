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
    - {content: 'Write the word hello to @{tmp_path}/greeting.txt', role: user}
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
            function: {name: write_file, arguments: '{"path": "@{tmp_path}/greeting.txt", "content": "hello"}'}
            id: vb6u7NaSmMnxqQroihrj6jPruKoJzMUP
      created: 1799101029
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 43
        prompt_tokens: 471
        total_tokens: 514
        prompt_tokens_details: {cached_tokens: 438}
      id: chatcmpl-qyJdBOLkeXlWI84u0WIJ4vD3R2Ph1Bhv
      timings:
        cache_n: 438
        prompt_n: 33
        prompt_ms: 410.422
        prompt_per_token_ms: 12.437030303030303
        prompt_per_second: 80.40504651310114
        predicted_n: 43
        predicted_ms: 2115.692
        predicted_per_token_ms: 50.373619047619044
        predicted_per_second: 19.851660827757538
  usage: {model: smollm3-3b, input: 471, output: 43, cached: 438}
  seconds: 2.53
- call: 2
  request:
    continues: 1
    messages:
    - content: null
      role: assistant
      tool_calls:
      - type: function
        id: vb6u7NaSmMnxqQroihrj6jPruKoJzMUP
        function: {name: write_file, arguments: '{"path": "@{tmp_path}/greeting.txt", "content": "hello"}'}
    - content: Wrote 5 characters to '@{tmp_path}/greeting.txt'.
      role: tool
      tool_call_id: vb6u7NaSmMnxqQroihrj6jPruKoJzMUP
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message:
          role: assistant
          content: The file '@{tmp_path}/greeting.txt' has been updated with the content 'hello'.
      created: 1799101031
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 32
        prompt_tokens: 556
        total_tokens: 588
        prompt_tokens_details: {cached_tokens: 513}
      id: chatcmpl-l0Vw7C0G9pMhF39Ek3rwvyRqiJeWgq5R
      timings:
        cache_n: 513
        prompt_n: 43
        prompt_ms: 595.992
        prompt_per_token_ms: 13.860279069767442
        prompt_per_second: 72.1486194445563
        predicted_n: 32
        predicted_ms: 1594.038
        predicted_per_token_ms: 51.42058064516129
        predicted_per_second: 19.447466120632004
  usage: {model: smollm3-3b, input: 556, output: 32, cached: 513}
  seconds: 2.2
