# Recorded by agent-testkit. To change it, record it again.
cassette: 1
recorded: '2027-01-04'
calls:
- call: 1
  request:
    url: POST http://127.0.0.1:@{port:1}/v1/chat/completions
    json: {model: smollm3-3b, stream: false, max_tokens: 400, temperature: 0}
    messages:
    - content: |-
        A model was given this prompt:
        <prompt>
        The task is to determine if the note from the tenant is urgent or routine. If the note indicates a problem that requires immediate attention, the output should be "urgent". If the note describes a routine maintenance or service request, the output should be "routine". Please output the exact word "urgent" or "routine" based on the note.

        note: {{note}}
        </prompt>

        Here is what it answered for some inputs, and what the checks said:

        inputs: {"note":"The wallpaper is peeling in one corner."}
        output: routinethe note describes a routine maintenance or service request
        feedback: Failed: equals: routine (The output is 'routinethe note describes a routine maintenance or service request', not 'routine')

        inputs: {"note":"Roof tiles are falling onto the pavement."}
        output: routinethe note describes a routine maintenance or service request
        feedback: Failed: equals: urgent (The output is 'routinethe note describes a routine maintenance or service request', not 'urgent')

        inputs: {"note":"A coat hook has come loose."}
        output: routinethe note describes a routine maintenance or service request
        feedback: Failed: equals: routine (The output is 'routinethe note describes a routine maintenance or service request', not 'routine')

        Rewrite the prompt so that the answers pass the checks, also for inputs not shown here. The model sees only the prompt, so the prompt itself must tell it the task, the rules and the exact form of the answer. Do not copy the examples. Keep these placeholders exactly, and add no others: {{note}}. A placeholder is replaced by the whole text of an input, so do not use it as a word in a sentence.

        First say in one sentence how the outputs differ from what the checks want. Then write the whole new prompt, with an instruction that fixes this, between <new_prompt> and </new_prompt>.
      role: user
  response:
    headers: {content-type: application/json; charset=utf-8}
    json:
      choices:
      - finish_reason: stop
        index: 0
        message:
          role: assistant
          content: |-
            The outputs differ from what the checks want because the model is outputting the entire sentence instead of just the word "urgent" or "routine". The new prompt should instruct the model to output only the word "urgent" or "routine" based on the note.

            <new_prompt>
            The task is to determine if the note from the tenant is urgent or routine. If the note indicates a problem that requires immediate attention, output the exact word "urgent". If the note describes a routine maintenance or service request, output the exact word "routine". Please output the exact word "urgent" or "routine" based on the note.

            note: {{note}}
            </new_prompt>
      created: 1799102254
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 136
        prompt_tokens: 442
        total_tokens: 578
        prompt_tokens_details: {cached_tokens: 30}
      id: chatcmpl-J6vet6PdUMkt5Z8qhGXwwxLFYlAzauDr
      timings:
        cache_n: 30
        prompt_n: 412
        prompt_ms: 4197.066
        prompt_per_token_ms: 10.187053398058252
        prompt_per_second: 98.16381252999119
        predicted_n: 136
        predicted_ms: 6527.259
        predicted_per_token_ms: 48.35006666666667
        predicted_per_second: 20.682494750093415
  usage: {model: smollm3-3b, input: 442, output: 136, cached: 30}
  seconds: 10.75
