description: "Level 3: the composed prompt over golden requests"
providers: [file://mapping.py]
gate: 75%
evaluateOptions: {maxConcurrency: 1}
prompts: ["{{request}}"]
defaultTest:
  options:
    provider: file://../local-model.yaml
  assert:
    - {type: is-json, value: "file://mapping.py:ExampleMap"}
    - type: python
      metric: rules
      value: len(output["rules"]) >= {{min_rules}}
    - type: python
      metric: examples
      value: sum(len(rule["examples"]) for rule in output["rules"]) >= {{min_examples}}
    - type: python
      metric: questions
      value: sum(map(len, output["questions"].values())) >= {{min_questions}}
    - {type: rubric, metric: judge, value: "file://criteria.yaml"}
tests: file://golden.csv
