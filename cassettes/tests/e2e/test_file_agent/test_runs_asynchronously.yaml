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
    - {content: 'Read city.txt. Which city does it name?', role: user}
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
            function: {name: read_file, arguments: '{"path": "city.txt"}'}
            id: za6jaVWuhieqN7RYIIH8ULXNkIekmuEH
      created: 1799101037
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 21
        prompt_tokens: 457
        total_tokens: 478
        prompt_tokens_details: {cached_tokens: 439}
      id: chatcmpl-BhbMHUm4u1aZ3Myx1sI3QyFlcKq5ZGuR
      timings:
        cache_n: 439
        prompt_n: 18
        prompt_ms: 259.923
        prompt_per_token_ms: 14.440166666666666
        prompt_per_second: 69.25127826317794
        predicted_n: 21
        predicted_ms: 994.309
        predicted_per_token_ms: 49.71545
        predicted_per_second: 20.11447145706214
  usage: {model: smollm3-3b, input: 457, output: 21, cached: 439}
  seconds: 1.27
- call: 2
  request:
    continues: 1
    messages:
    - content: null
      role: assistant
      tool_calls:
      - type: function
        id: za6jaVWuhieqN7RYIIH8ULXNkIekmuEH
        function: {name: read_file, arguments: '{"path": "city.txt"}'}
    - {content: Lisbon, role: tool, tool_call_id: za6jaVWuhieqN7RYIIH8ULXNkIekmuEH}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: The file city.txt contains the text "Lisbon".}
      created: 1799101038
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 13
        prompt_tokens: 498
        total_tokens: 511
        prompt_tokens_details: {cached_tokens: 477}
      id: chatcmpl-S2lNwfxN4tccTz45Lwxr0IVpT6Nd8eER
      timings:
        cache_n: 477
        prompt_n: 21
        prompt_ms: 288.782
        prompt_per_token_ms: 13.751523809523809
        prompt_per_second: 72.71921380141421
        predicted_n: 13
        predicted_ms: 601.444
        predicted_per_token_ms: 50.12033333333333
        predicted_per_second: 19.951982229434496
  usage: {model: smollm3-3b, input: 498, output: 13, cached: 477}
  seconds: 0.9
