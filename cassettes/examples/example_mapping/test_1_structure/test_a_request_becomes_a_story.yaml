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
      max_completion_tokens: 500
      response_format:
        type: json_schema
        json_schema:
          schema:
            properties:
              as_a: {title: As A, type: string}
              i_want_to: {title: I Want To, type: string}
              so_that: {title: So That, type: string}
            required: [as_a, i_want_to, so_that]
            title: Story
            type: object
            additionalProperties: false
          name: Story
          strict: true
      temperature: 0.0
    messages:
    - content: Turn the request into a user story, as JSON. as_a is the role of the user, i_want_to is the action, and so_that is the benefit. Use a few words for each.
      role: system
    - content: '{"text":"Members should be able to renew a library book online, to save a trip. A book can be renewed twice. A book that someone has reserved cannot be renewed."}'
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
            {
              "as_a": "Library member",
              "i_want_to": "Renew a library book online",
              "so_that": "To save a trip"
            }
      created: 1799101405
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 42
        prompt_tokens: 112
        total_tokens: 154
        prompt_tokens_details: {cached_tokens: 19}
      id: chatcmpl-qs3ODVjnYDLzSi9jqkodIf5JEVtLnXj0
      timings:
        cache_n: 19
        prompt_n: 93
        prompt_ms: 994.977
        prompt_per_token_ms: 10.698677419354839
        prompt_per_second: 93.46949728486186
        predicted_n: 42
        predicted_ms: 1948.102
        predicted_per_token_ms: 47.51468292682927
        predicted_per_second: 21.04612592153799
  usage: {model: smollm3-3b, input: 112, output: 42, cached: 19}
  seconds: 2.97
