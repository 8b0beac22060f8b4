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
        The task is to determine if the note from the tenant is urgent or routine. If the note indicates a problem that requires immediate attention, output the exact word "urgent". If the note describes a routine maintenance or service request, output the exact word "routine". Please output the exact word "urgent" or "routine" based on the note.

        note: {{note}}
        </prompt>

        Here is what it answered for some inputs, and what the checks said:

        inputs: {"note":"A coat hook has come loose."}
        output: routine
        feedback: Passed.

        inputs: {"note":"Sewage is coming up through the shower drain."}
        output: the note describes a problem that requires immediate attention so the
        feedback: Failed: equals: urgent (The output is 'the note describes a problem that requires immediate attention so the', not 'urgent')

        inputs: {"note":"Could someone oil the bike shed's hinges?"}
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
            The outputs differ from what the checks want because the model is not directly outputting the exact word "urgent" or "routine" but rather a sentence that includes those words. The checks expect only the exact words "urgent" or "routine" to be output.

            <previous_prompt>
            <prompt>
            The task is to determine if the note from the tenant is urgent or routine. If the note indicates a problem that requires immediate attention, output the exact word "urgent". If the note describes a routine maintenance or service request, output the exact word "routine". Please output the exact word "urgent" or "routine" based on the note.

            note: {{note}}
            </prompt>
            </previous_prompt>

            <new_prompt>
            <prompt>
            The task is to determine if the note from the tenant is urgent or routine. If the note indicates a problem that requires immediate attention, output the exact word "urgent". If the note describes a routine maintenance or service request, output the exact word "routine". Please output the exact word "urgent" or "routine" based on the note.

            note: {{note}}
            </new_prompt>
      created: 1799102279
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 227
        prompt_tokens: 408
        total_tokens: 635
        prompt_tokens_details: {cached_tokens: 30}
      id: chatcmpl-y5fouKy6tZW6TjaMpWHDV7LaDZpz48d8
      timings:
        cache_n: 30
        prompt_n: 378
        prompt_ms: 3922.683
        prompt_per_token_ms: 10.377468253968255
        prompt_per_second: 96.36261711690696
        predicted_n: 227
        predicted_ms: 11455.213
        predicted_per_token_ms: 50.68678318584071
        predicted_per_second: 19.729008967358357
  usage: {model: smollm3-3b, input: 408, output: 227, cached: 30}
  seconds: 15.39
