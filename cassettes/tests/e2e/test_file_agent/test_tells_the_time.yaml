# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
clock:
  zone: Etc/UTC
  readings:
  - branch: step 2 tools XU7oFJSWM9eypBcFVL8JulBcScl6Ekd4
    function: make_tools.<locals>.get_current_time
    times: ['2027-01-04T22:17:01.478344Z']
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
    - {content: 'What time is it?', role: user}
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
            function: {name: get_current_time, arguments: '{}'}
            id: XU7oFJSWM9eypBcFVL8JulBcScl6Ekd4
      created: 1799101021
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 17
        prompt_tokens: 452
        total_tokens: 469
        prompt_tokens_details: {cached_tokens: 0}
      id: chatcmpl-1Y1oJ1iOQmhD6tKRyzDwUtTIZEQwS4qB
      timings:
        cache_n: 0
        prompt_n: 452
        prompt_ms: 4430.872
        prompt_per_token_ms: 9.802814159292035
        prompt_per_second: 102.01152278829088
        predicted_n: 17
        predicted_ms: 787.596
        predicted_per_token_ms: 49.22475
        predicted_per_second: 20.31498382419413
  usage: {model: smollm3-3b, input: 452, output: 17}
  seconds: 5.23
- call: 2
  request:
    continues: 1
    messages:
    - content: null
      role: assistant
      tool_calls:
      - type: function
        id: XU7oFJSWM9eypBcFVL8JulBcScl6Ekd4
        function: {name: get_current_time, arguments: '{}'}
    - {content: 'Monday 2027-01-04 22:17:01', role: tool, tool_call_id: XU7oFJSWM9eypBcFVL8JulBcScl6Ekd4}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message: {role: assistant, content: 'The current date and time is Monday 2027-01-04 22:17:01.'}
      created: 1799101022
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 22
        prompt_tokens: 500
        total_tokens: 522
        prompt_tokens_details: {cached_tokens: 468}
      id: chatcmpl-eUdPbswKbGhkhBXxFpSzDKbqd2ZnNZIP
      timings:
        cache_n: 468
        prompt_n: 32
        prompt_ms: 385.886
        prompt_per_token_ms: 12.0589375
        prompt_per_second: 82.92604551603323
        predicted_n: 22
        predicted_ms: 1058.758
        predicted_per_token_ms: 50.41704761904762
        predicted_per_second: 19.834560872267314
  usage: {model: smollm3-3b, input: 500, output: 22, cached: 468}
  seconds: 1.45
