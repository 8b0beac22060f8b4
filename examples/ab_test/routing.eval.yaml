description: Does describing each desk route a bike-hire firm's messages better than naming it?
prompts:
  - label: names only
    raw: |-
      Route this message to one desk: billing, repairs, lost or account.
      Answer with the desk's name only.

      Message: {{message}}
  - label: with descriptions
    raw: |-
      Route this message to one desk.
      billing: charges, prices, refunds and receipts.
      repairs: a bike or dock that is broken.
      lost: belongings that a rider left behind or found.
      account: signing in and personal details.
      Answer with the desk's name only.

      Message: {{message}}
providers: [file://../local-model.yaml]
defaultTest:
  assert:
    - type: regex
      value: '^\W*{{desk}}\W*$'
      transform: output.toLowerCase()
tests: file://messages.csv
evaluateOptions:
  maxConcurrency: 1
gate: 70%
expectedFailure: SmolLM3-3B gets 21 of 48 right, often by adding words to the name
