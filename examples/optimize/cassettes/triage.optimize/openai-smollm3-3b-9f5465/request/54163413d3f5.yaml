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
        Is this note from a tenant urgent or routine? {{note}}
        </prompt>

        Here is what it answered for some inputs, and what the checks said:

        inputs: {"note":"The doormat in the lobby is worn."}
        output: to determine if the note is urgent or routine we need
        feedback: Failed: equals: routine (The output is 'to determine if the note is urgent or routine we need', not 'routine')

        inputs: {"note":"The balcony railing has come away from the wall."}
        output: to determine if the note about the balcony railing coming away from
        feedback: Failed: equals: urgent (The output is 'to determine if the note about the balcony railing coming away from', not 'urgent')

        inputs: {"note":"A bulb in the storage room has gone."}
        output: to determine if the note is urgent or routine we need
        feedback: Failed: equals: routine (The output is 'to determine if the note is urgent or routine we need', not 'routine')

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
            The outputs differ from what the checks want because the model is not directly stating whether the note is urgent or routine, but rather providing a generic instruction on how to determine it. The checks expect the model to explicitly state whether the note is urgent or routine, not just provide a method to determine it.

            <new_prompt>
            The note is {{note}}. Please specify if it is urgent or routine.
            </new_prompt>
      created: 1799102221
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 85
        prompt_tokens: 384
        total_tokens: 469
        prompt_tokens_details: {cached_tokens: 0}
      id: chatcmpl-tX2Nr80ORBZYz5DtSDLWeoHID2nFlcQq
      timings:
        cache_n: 0
        prompt_n: 384
        prompt_ms: 3770.68
        prompt_per_token_ms: 9.819479166666666
        prompt_per_second: 101.83839519662237
        predicted_n: 85
        predicted_ms: 4162.095
        predicted_per_token_ms: 49.548750000000005
        predicted_per_second: 20.18214384823028
  usage: {model: smollm3-3b, input: 384, output: 85}
  seconds: 7.94
