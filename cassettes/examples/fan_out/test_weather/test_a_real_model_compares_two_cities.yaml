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
      max_completion_tokens: 200
      response_format:
        type: json_schema
        json_schema:
          schema:
            description: The cities that the request names.
            properties:
              cities:
                items: {type: string}
                title: Cities
                type: array
            required: [cities]
            title: Plan
            type: object
            additionalProperties: false
          name: Plan
          strict: true
    messages:
    - {content: List the cities that the user names., role: system}
    - {content: 'Which will be warmer, Oslo or Rome?', role: user}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message:
          role: assistant
          content: |-
            {
              "cities": ["Oslo", "Rome"]
            }
      created: 1799104236
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 21
        prompt_tokens: 50
        total_tokens: 71
        prompt_tokens_details: {cached_tokens: 19}
      id: chatcmpl-G4ILnF1M5y8yB8f7QKaWueJzVDEniuvq
      timings:
        cache_n: 19
        prompt_n: 31
        prompt_ms: 416.321
        prompt_per_token_ms: 13.429709677419355
        prompt_per_second: 74.46177348728504
        predicted_n: 21
        predicted_ms: 978.764
        predicted_per_token_ms: 48.9382
        predicted_per_second: 20.433935044607278
  usage: {model: smollm3-3b, input: 50, output: 21, cached: 19}
  seconds: 1.5
- call: 2
  request:
    continues: 1
    keeps: 0
    json:
      tools:
      - type: function
        function:
          name: get_forecast
          description: Say what the weather will be in a city.
          parameters:
            properties:
              city: {type: string}
            required: [city]
            type: object
    without: [response_format]
    messages:
    - {content: Look weather up with your tool., role: system}
    - {content: 'What will the weather be in Oslo?', role: user}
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
            function: {name: get_forecast, arguments: '{"city": "Oslo"}'}
            id: yIdjhIyhfXKrdxkwtZUwvpRYCmKXbmhi
      created: 1799104238
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 22
        prompt_tokens: 158
        total_tokens: 180
        prompt_tokens_details: {cached_tokens: 19}
      id: chatcmpl-bof35qivmRf4DHdLCVuRhLEb8ZMUIt0N
      timings:
        cache_n: 19
        prompt_n: 139
        prompt_ms: 1393.696
        prompt_per_token_ms: 10.026589928057554
        prompt_per_second: 99.73480586871169
        predicted_n: 22
        predicted_ms: 1024.211
        predicted_per_token_ms: 48.771952380952385
        predicted_per_second: 20.50358763965628
  usage: {model: smollm3-3b, input: 158, output: 22, cached: 19}
  seconds: 2.42
- call: 3
  request:
    continues: 2
    messages:
    - content: null
      role: assistant
      tool_calls:
      - type: function
        id: yIdjhIyhfXKrdxkwtZUwvpRYCmKXbmhi
        function: {name: get_forecast, arguments: '{"city": "Oslo"}'}
    - {content: 'Snow, 1 degree.', role: tool, tool_call_id: yIdjhIyhfXKrdxkwtZUwvpRYCmKXbmhi}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message:
          role: assistant
          content: The forecast for Oslo indicates a snowfall with a temperature of 1 degree Celsius.
      created: 1799104241
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 18
        prompt_tokens: 202
        total_tokens: 220
        prompt_tokens_details: {cached_tokens: 147}
      id: chatcmpl-E9uVi9JLaoC80saeShiThZtnR4TQ4xc8
      timings:
        cache_n: 147
        prompt_n: 55
        prompt_ms: 632.995
        prompt_per_token_ms: 11.509
        prompt_per_second: 86.88852202624034
        predicted_n: 18
        predicted_ms: 831.05
        predicted_per_token_ms: 48.88529411764706
        predicted_per_second: 20.456049575837795
  usage: {model: smollm3-3b, input: 202, output: 18, cached: 147}
  seconds: 2.7
- call: 4
  request:
    continues: 2
    keeps: 1
    messages:
    - {content: 'What will the weather be in Rome?', role: user}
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
            function: {name: get_forecast, arguments: '{"city": "Rome"}'}
            id: MbT1lisjDK20fwIklwzxxChZ0Diue82l
      created: 1799104240
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 22
        prompt_tokens: 158
        total_tokens: 180
        prompt_tokens_details: {cached_tokens: 147}
      id: chatcmpl-dGIQ49mB1TjlaJtuQTNObaM4O5hr2CZc
      timings:
        cache_n: 147
        prompt_n: 11
        prompt_ms: 227.283
        prompt_per_token_ms: 20.662090909090907
        prompt_per_second: 48.397812418878665
        predicted_n: 22
        predicted_ms: 1022.461
        predicted_per_token_ms: 48.68861904761905
        predicted_per_second: 20.538680692955523
  usage: {model: smollm3-3b, input: 158, output: 22, cached: 147}
  seconds: 3.68
- call: 5
  request:
    continues: 4
    messages:
    - content: null
      role: assistant
      tool_calls:
      - type: function
        id: MbT1lisjDK20fwIklwzxxChZ0Diue82l
        function: {name: get_forecast, arguments: '{"city": "Rome"}'}
    - {content: 'Sun, 18 degrees.', role: tool, tool_call_id: MbT1lisjDK20fwIklwzxxChZ0Diue82l}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message:
          role: assistant
          content: The forecast for Rome indicates a sunny day with a high temperature of 18 degrees Celsius.
      created: 1799104243
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 19
        prompt_tokens: 202
        total_tokens: 221
        prompt_tokens_details: {cached_tokens: 147}
      id: chatcmpl-wALCQfoU2uQTGWS5Ker2bgoBUaGD5krK
      timings:
        cache_n: 147
        prompt_n: 55
        prompt_ms: 637.43
        prompt_per_token_ms: 11.589636363636362
        prompt_per_second: 86.28398412374692
        predicted_n: 19
        predicted_ms: 903.847
        predicted_per_token_ms: 50.21372222222222
        predicted_per_second: 19.914874973308535
  usage: {model: smollm3-3b, input: 202, output: 19, cached: 147}
  seconds: 3.0
- call: 6
  request:
    continues: 5
    keeps: 0
    without: [tools]
    messages:
    - content: |-
        Answer in one sentence, from these notes.
        The forecast for Oslo indicates a snowfall with a temperature of 1 degree Celsius.
        The forecast for Rome indicates a sunny day with a high temperature of 18 degrees Celsius.
      role: system
    - {content: 'Which will be warmer, Oslo or Rome?', role: user}
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message:
          role: assistant
          content: Rome will be warmer than Oslo, as Rome's forecast indicates a high temperature of 18 degrees Celsius, while Oslo's forecast indicates a temperature of 1 degree Celsius.
      created: 1799104245
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 36
        prompt_tokens: 86
        total_tokens: 122
        prompt_tokens_details: {cached_tokens: 19}
      id: chatcmpl-WH6z2kjXvlbzF5jLAHck2JVFwi78jy64
      timings:
        cache_n: 19
        prompt_n: 67
        prompt_ms: 707.116
        prompt_per_token_ms: 10.55397014925373
        prompt_per_second: 94.75107337409987
        predicted_n: 36
        predicted_ms: 1684.139
        predicted_per_token_ms: 48.11825714285714
        predicted_per_second: 20.78213259119348
  usage: {model: smollm3-3b, input: 86, output: 36, cached: 19}
  seconds: 2.42
