- id: cassette-check
  name: Check cassettes for secrets and damage
  entry: agent-testkit cassette check
  language: python
  types: [yaml]
