description: Sort tenants' notes, for a program that reads one word
prompts: [file://triage.txt]
providers:
  - id: openai:smollm3-3b
    config:
      apiBaseUrl: "{{ env.OPENAI_BASE_URL | default('http://127.0.0.1:8080/v1') }}"
      max_tokens: 12
defaultTest:
  options:
    transform: output.toLowerCase().replace(/[^a-z ]/g, "").trim()
tests: file://notes.csv
evaluateOptions:
  maxConcurrency: 1
