description: One-shot translation into French
providers: [file://../local-model.yaml]
gate: 70%
evaluateOptions: {maxConcurrency: 1}
prompts:
  - label: one-shot
    raw:
      - {role: system, content: Translate English into French. Give only the translation.}
      - {role: user, content: The window is open.}
      - {role: assistant, content: La fenêtre est ouverte.}
      - {role: user, content: "{{english}}"}
tests: file://translation.csv
