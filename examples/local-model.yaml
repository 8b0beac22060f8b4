# The model that these examples were recorded from. scripts/local_model.py serves it and sets
# OPENAI_BASE_URL. A replay sends nothing, so any loopback port does.
id: openai:smollm3-3b
config:
  apiBaseUrl: "{{ env.OPENAI_BASE_URL | default('http://127.0.0.1:8080/v1') }}"
  max_tokens: 400
