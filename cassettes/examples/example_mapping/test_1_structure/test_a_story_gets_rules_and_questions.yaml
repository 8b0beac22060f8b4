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
            '$defs':
              Questions:
                properties:
                  blocker:
                    items: {type: string}
                    title: Blocker
                    type: array
                  clarification:
                    items: {type: string}
                    title: Clarification
                    type: array
                  future:
                    items: {type: string}
                    title: Future
                    type: array
                required: [blocker, clarification, future]
                title: Questions
                type: object
                additionalProperties: false
              Rule:
                properties:
                  id: {title: Id, type: string}
                  name: {title: Name, type: string}
                  examples:
                    items: {type: string}
                    title: Examples
                    type: array
                required: [id, name, examples]
                title: Rule
                type: object
                additionalProperties: false
            properties:
              rules:
                items: {'$ref': '#/$defs/Rule'}
                title: Rules
                type: array
              questions: {'$ref': '#/$defs/Questions'}
            required: [rules, questions]
            title: Cards
            type: object
            additionalProperties: false
          name: Cards
          strict: true
      temperature: 0.0
    messages:
    - content: 'Do Example Mapping for the story, as JSON. Write one rule for each business rule in the request, with an id (R1, R2, ...), a short name, and two short examples with concrete values. Then write one short open question of each kind: blocker, clarification, future.'
      role: system
    - content: '{"request":{"text":"Members should be able to renew a library book online, to save a trip. A book can be renewed twice. A book that someone has reserved cannot be renewed."},"story":{"as_a":"library member","i_want_to":"renew a book online","so_that":"I save a trip"}}'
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
              "rules": [
                {
                  "id": "R1",
                  "name": "Maximum Renewal Attempts",
                  "examples": [
                    "A book can be renewed twice.",
                    "A book that has been renewed twice cannot be renewed again."
                  ]
                },
                {
                  "id": "R2",
                  "name": "Reservations Take Priority",
                  "examples": [
                    "A book that someone has reserved cannot be renewed.",
                    "Reservations override the normal renewal process."
                  ]
                }
              ],
              "questions": {
                "blocker": [
                  "What happens if a member tries to renew a book more than twice?",
                  "How does the system handle multiple requests for the same book?"
                ],
                "clarification": [
                  "Can a member renew a book online if they have a library card?",
                  "Is there a time limit for renewing a book online?"
                ],
                "future": [
                  "Will the library implement a system for automatic renewal reminders?",
                  "Are there plans to expand online renewal capabilities to other library services?"
                ]
              }
            }
      created: 1799101419
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 235
        prompt_tokens: 160
        total_tokens: 395
        prompt_tokens_details: {cached_tokens: 19}
      id: chatcmpl-uNLyyF0m8GIxkJzvW3qpBFKlcCP3rPqQ
      timings:
        cache_n: 19
        prompt_n: 141
        prompt_ms: 1518.717
        prompt_per_token_ms: 10.77104255319149
        prompt_per_second: 92.84152347013959
        predicted_n: 235
        predicted_ms: 11607.764
        predicted_per_token_ms: 49.605829059829055
        predicted_per_second: 20.158921218591285
  usage: {model: smollm3-3b, input: 160, output: 235, cached: 19}
  seconds: 13.15
