# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json:
      model: smollm3-3b
      stream: true
      stream_options: {include_usage: true}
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
    - {content: Read menu.txt and tell me today's soup., role: user}
  response:
    headers: {content-type: text/event-stream}
    stream:
      framing: sse
      end: "\n\n"
      events:
      - 'data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1799101034,"id":"chatcmpl-la9LspT8tiASESkbbGAFCCF0PpX8fjOK","model":"smollm3-3b","system_fingerprint":"b1-0c1e570","object":"chat.completion.chunk"}'
      - 'data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"id":"9cTWGP7VW1wQXTTtHqihiyyEyYSVVePg","type":"function","function":{"name":"read_file","arguments":"{"}}]}}],"created":1799101034,"id":"chatcmpl-la9LspT8tiASESkbbGAFCCF0PpX8fjOK","model":"smollm3-3b","system_fingerprint":"b1-0c1e570","object":"chat.completion.chunk"}'
      - each: 'data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"@{piece}"}}]}}],"created":@{piece},"id":"chatcmpl-la9LspT8tiASESkbbGAFCCF0PpX8fjOK","model":"smollm3-3b","system_fingerprint":"b1-0c1e570","object":"chat.completion.chunk"}'
        pieces:
        - '\"|path|\":| \"|menu|.txt|\"}'
        - '1799101034|1799101034|1799101034|1799101034|1799101034|1799101035|1799101035'
      - 'data: {"choices":[{"finish_reason":"tool_calls","index":0,"delta":{}}],"created":1799101035,"id":"chatcmpl-la9LspT8tiASESkbbGAFCCF0PpX8fjOK","model":"smollm3-3b","system_fingerprint":"b1-0c1e570","object":"chat.completion.chunk"}'
      - 'data: {"choices":[],"created":1799101035,"id":"chatcmpl-la9LspT8tiASESkbbGAFCCF0PpX8fjOK","model":"smollm3-3b","system_fingerprint":"b1-0c1e570","object":"chat.completion.chunk","usage":{"completion_tokens":21,"prompt_tokens":457,"total_tokens":478,"prompt_tokens_details":{"cached_tokens":439}},"timings":{"cache_n":439,"prompt_n":18,"prompt_ms":258.558,"prompt_per_token_ms":14.364333333333333,"prompt_per_second":69.61687513053164,"predicted_n":21,"predicted_ms":984.714,"predicted_per_token_ms":49.2357,"predicted_per_second":20.31046577991173}}'
      - 'data: [DONE]'
  usage: {model: smollm3-3b, input: 457, output: 21, cached: 439}
  seconds: 1.25
- call: 2
  request:
    continues: 1
    messages:
    - content: null
      role: assistant
      tool_calls:
      - type: function
        id: '9cTWGP7VW1wQXTTtHqihiyyEyYSVVePg'
        function: {name: read_file, arguments: '{"path": "menu.txt"}'}
    - {content: Today's soup is pumpkin., role: tool, tool_call_id: '9cTWGP7VW1wQXTTtHqihiyyEyYSVVePg'}
  response:
    headers: {content-type: text/event-stream}
    stream:
      framing: sse
      end: "\n\n"
      events:
      - 'data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1799101035,"id":"chatcmpl-XrhZHbothXrEuagt9HiWzw7hJ03blm9x","model":"smollm3-3b","system_fingerprint":"b1-0c1e570","object":"chat.completion.chunk"}'
      - each: 'data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"@{piece}"}}],"created":1799101035,"id":"chatcmpl-XrhZHbothXrEuagt9HiWzw7hJ03blm9x","model":"smollm3-3b","system_fingerprint":"b1-0c1e570","object":"chat.completion.chunk"}'
        pieces: [The| soup| in| menu|.txt| is| pumpkin|.]
      - 'data: {"choices":[{"finish_reason":"stop","index":0,"delta":{}}],"created":1799101035,"id":"chatcmpl-XrhZHbothXrEuagt9HiWzw7hJ03blm9x","model":"smollm3-3b","system_fingerprint":"b1-0c1e570","object":"chat.completion.chunk"}'
      - 'data: {"choices":[],"created":1799101035,"id":"chatcmpl-XrhZHbothXrEuagt9HiWzw7hJ03blm9x","model":"smollm3-3b","system_fingerprint":"b1-0c1e570","object":"chat.completion.chunk","usage":{"completion_tokens":9,"prompt_tokens":500,"total_tokens":509,"prompt_tokens_details":{"cached_tokens":477}},"timings":{"cache_n":477,"prompt_n":23,"prompt_ms":358.743,"prompt_per_token_ms":15.597521739130434,"prompt_per_second":64.11274923831267,"predicted_n":9,"predicted_ms":392.049,"predicted_per_token_ms":49.006125,"predicted_per_second":20.405612563735655}}'
      - 'data: [DONE]'
  usage: {model: smollm3-3b, input: 500, output: 9, cached: 477}
  seconds: 0.76
