description: Few-shot chain of thought
providers: [file://../local-model.yaml]
gate: 80%
evaluateOptions: {maxConcurrency: 1}
prompts:
  - label: few-shot
    raw:
      - {role: user, content: A shelf holds 4 rows of 9 books. 13 are lent out. How many remain?}
      - {role: assistant, content: "The shelf holds 4 x 9 = 36 books. 36 - 13 = 23. Answer: 23"}
      - {role: user, content: A rope is cut 3 times into equal pieces of 2 metres. How long was it?}
      - {role: assistant, content: "3 cuts make 4 pieces. 4 x 2 = 8 metres. Answer: 8"}
      - {role: user, content: "{{problem}}"}
defaultTest:
  options:
    # Only the final answer counts: the right number may also turn up in wrong reasoning.
    transform: '[...output.matchAll(/Answer\W*(\d+(?:\.\d+)?)/gi)].at(-1)?.[1] ?? "no answer"'
tests: file://problems.csv
