description: The sample agent over a table of tasks
providers:
  - id: agent:sample_agent:build_agent_graph
    label: sample-agent
    config:
      model: file://../local-model.yaml
      files: # Each task gets a fresh folder with these.
        notes.txt: The stand-up is at 10:15 in room Birch.
        stock.csv: "item,count\nbolts,140\nnuts,85\nwashers,12\n"
gate: 75%
expectedFailure: SmolLM3-3B describes tool calls in place of making them, and refuses a question
evaluateOptions: {maxConcurrency: 1}
prompts: ["{{task}}"]
defaultTest:
  assert:
    - {type: "trajectory:step-count", value: {type: model, max: 4}}
tests: file://tasks.csv
