description: Zero-shot chain of thought
providers: [file://../local-model.yaml]
gate: 80%
evaluateOptions: {maxConcurrency: 1}
prompts:
  - |-
    {{problem}}

    Think step by step, briefly. End with "Answer:" and the number.
defaultTest:
  options:
    # Only the final answer counts: the right number may also turn up in wrong reasoning.
    transform: '[...output.matchAll(/Answer\W*(\d+(?:\.\d+)?)/gi)].at(-1)?.[1] ?? "no answer"'
tests: file://problems.csv
