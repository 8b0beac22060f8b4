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
    - {content: Hello!, role: user}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: 'Hello! How can I assist you today?'}
      created: 1799101038
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 10
        prompt_tokens: 449
        total_tokens: 459
        prompt_tokens_details: {cached_tokens: 438}
      id: chatcmpl-PfeCX1AzNegmWLZxmvoRijjMyCtT2Gfs
      timings:
        cache_n: 438
        prompt_n: 11
        prompt_ms: 226.425
        prompt_per_token_ms: 20.58409090909091
        prompt_per_second: 48.58120790548746
        predicted_n: 10
        predicted_ms: 446.449
        predicted_per_token_ms: 49.605444444444444
        predicted_per_second: 20.159077520612655
  usage: {model: smollm3-3b, input: 449, output: 10, cached: 438}
  seconds: 0.68
