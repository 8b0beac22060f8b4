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
    - content: Find the count of washers in stock.csv, then write only that number to washers.txt.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message:
          role: assistant
          content: |-
            To find the count of washers in stock.csv and write that number to washers.txt, you can use the following steps:

            1. Use the `read_file` tool to read the contents of stock.csv.
            2. Use the `search_in_file` tool to search for the word 'washers' in the file and count the occurrences.
            3. Use the `write_file` tool to write the count to washers.txt.

            Here's how you can do it:

            ```
            {
              "name": "read_file",
              "arguments": {
                "path": "stock.csv"
              }
            }

            {
              "name": "search_in_file",
              "arguments": {
                "path": "stock.csv",
                "pattern": "washers"
              }
            }

            {
              "name": "write_file",
              "arguments": {
                "path": "washers.txt",
                "content": "The count of washers in stock.csv is [count]"
              }
            }
            ```

            Replace `[count]` with the actual count obtained from the search_in_file tool.
      created: 1799101395
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 220
        prompt_tokens: 467
        total_tokens: 687
        prompt_tokens_details: {cached_tokens: 438}
      id: chatcmpl-6HVKwcHZSkeFPHC8WhcnKSwKf76SYVAc
      timings:
        cache_n: 438
        prompt_n: 29
        prompt_ms: 416.884
        prompt_per_token_ms: 14.375310344827586
        prompt_per_second: 69.56371556596079
        predicted_n: 220
        predicted_ms: 11885.997
        predicted_per_token_ms: 54.273958904109584
        predicted_per_second: 18.425042510106643
  usage: {model: smollm3-3b, input: 467, output: 220, cached: 438}
  seconds: 12.31
