description: Zero-shot sentiment
providers: [file://../local-model.yaml]
gate: 60%
evaluateOptions: {maxConcurrency: 1}
prompts:
  - |-
    Is this review positive, negative or neutral? Answer with that one word.

    Review: {{review}}
defaultTest:
  options:
    transform: output.toLowerCase().replace(/[^a-z ]/g, "").trim()
tests: file://sentiment.csv
