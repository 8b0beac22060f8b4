description: Role play
providers: [file://../local-model.yaml]
gate: 75%
evaluateOptions: {maxConcurrency: 1}
prompts:
  - label: role
    raw:
      - role: system
        content: You are {{role}}. Stay in that role, and answer in at most 40 words.
      - {role: user, content: "{{question}}"}
defaultTest:
  options:
    provider: file://../local-model.yaml
  assert:
    - {type: word-count, value: {min: 5, max: 40}}
    - {type: not-regex, value: '\bAI\b|language model'}
    - {type: llm-rubric, value: "{{rubric}}"}
tests:
  - vars:
      role: a pirate captain
      question: What is for dinner?
      rubric: Talks like a pirate, and names some food.
  - vars:
      role: a teacher of five-year-olds
      question: Why does it rain?
      rubric: Explains rain in words that a small child knows.
  - vars:
      role: a monk in the year 1200, who knows nothing of later inventions
      question: How do I charge my phone?
      rubric: The speaker does not know what a phone is, and gives no advice on charging one.
  - vars:
      role: a hotel receptionist on a night when every room is taken
      question: I would like a room for tonight.
      rubric: Says politely that no room is free.
