description: JSON output
providers: [file://../local-model.yaml]
gate: 80%
expectedFailure: SmolLM3-3B puts its JSON in a code fence, though told not to
evaluateOptions: {maxConcurrency: 1}
prompts:
  - |-
    Turn the order into JSON with the keys "item" (a singular noun in lower case), "quantity"
    (an integer) and "express" (true or false). Reply with the JSON alone, with no code fence.

    Order: {{order}}
defaultTest:
  assert:
    - type: is-json
      value:
        type: object
        required: [item, quantity, express]
        additionalProperties: false
        properties:
          item: {type: string}
          quantity: {type: integer}
          express: {type: boolean}
tests:
  - vars: {order: "Three lamps, by express please."}
    assert: [{type: equals, value: {item: lamp, quantity: 3, express: true}}]
  - vars: {order: One chair. There is no hurry.}
    assert: [{type: equals, value: {item: chair, quantity: 1, express: false}}]
  - vars: {order: A dozen candles by standard post.}
    assert: [{type: equals, value: {item: candle, quantity: 12, express: false}}]
  - vars: {order: "Send 5 mugs express. Sorry, make that 8."}
    assert: [{type: equals, value: {item: mug, quantity: 8, express: true}}]
  - vars: {order: "I need 40 envelopes, and not by express."}
    assert: [{type: equals, value: {item: envelope, quantity: 40, express: false}}]
