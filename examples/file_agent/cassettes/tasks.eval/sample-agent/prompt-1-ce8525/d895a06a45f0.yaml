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
    - {content: 'How many nuts does stock.csv list?', role: user}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: tool_calls
        index: 0
        message:
          role: assistant
          content: "I need to use the `list_files` tool to get the number of files listed in stock.csv. However, `list_files` lists files in a directory, not the contents of a file. To find the number of lines in a file, I should use the `search_in_file` tool with a pattern that matches any line (e.g., `.*`).\n\
            \n\
            Here's how to do it:\n\
            \n\
            "
          tool_calls:
          - type: function
            function: {name: search_in_file, arguments: '{"path": "stock.csv", "pattern": ".*"}'}
            id: '0fseKw95AKqKng3eF0vbfmm6eBKUPCEO'
      created: 1799101374
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 110
        prompt_tokens: 455
        total_tokens: 565
        prompt_tokens_details: {cached_tokens: 438}
      id: chatcmpl-PQHcIB38NwaKHDQfvsMzJI6RDXzsBiyu
      timings:
        cache_n: 438
        prompt_n: 17
        prompt_ms: 236.746
        prompt_per_token_ms: 13.926235294117648
        prompt_per_second: 71.80691542834937
        predicted_n: 110
        predicted_ms: 5545.792
        predicted_per_token_ms: 50.8788256880734
        predicted_per_second: 19.654541677726105
  usage: {model: smollm3-3b, input: 455, output: 110, cached: 438}
  seconds: 5.79
- call: 2
  request:
    continues: 1
    messages:
    - content: "I need to use the `list_files` tool to get the number of files listed in stock.csv. However, `list_files` lists files in a directory, not the contents of a file. To find the number of lines in a file, I should use the `search_in_file` tool with a pattern that matches any line (e.g., `.*`).\n\
        \n\
        Here's how to do it:\n\
        \n\
        "
      role: assistant
      tool_calls:
      - type: function
        id: '0fseKw95AKqKng3eF0vbfmm6eBKUPCEO'
        function: {name: search_in_file, arguments: '{"path": "stock.csv", "pattern": ".*"}'}
    - content: |-
        1: item,count
        2: bolts,140
        3: nuts,85
        4: washers,12
      role: tool
      tool_call_id: '0fseKw95AKqKng3eF0vbfmm6eBKUPCEO'
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: The file `stock.csv` lists 85 nuts.}
      created: 1799101375
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 12
        prompt_tokens: 605
        total_tokens: 617
        prompt_tokens_details: {cached_tokens: 564}
      id: chatcmpl-zEJmoez7eWvhrMtM6wKFeCwxX0L8XhQp
      timings:
        cache_n: 564
        prompt_n: 41
        prompt_ms: 581.803
        prompt_per_token_ms: 14.190317073170732
        prompt_per_second: 70.4705888419276
        predicted_n: 12
        predicted_ms: 626.139
        predicted_per_token_ms: 56.921727272727274
        predicted_per_second: 17.567984105765653
  usage: {model: smollm3-3b, input: 605, output: 12, cached: 564}
  seconds: 1.22
