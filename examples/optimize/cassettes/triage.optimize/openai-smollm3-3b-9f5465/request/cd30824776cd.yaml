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

        inputs: {"note":"Sewage is coming up through the shower drain."}
        output: the note youve received from the tenant indicates a problem with
        feedback: Failed: equals: urgent (The output is 'the note youve received from the tenant indicates a problem with', not 'urgent')

        inputs: {"note":"Could someone oil the bike shed's hinges?"}
        output: to determine if the note is urgent or routine i would
        feedback: Failed: equals: routine (The output is 'to determine if the note is urgent or routine i would', not 'routine')

        inputs: {"note":"A pipe has burst in the cellar."}
        output: to determine if the note from the tenant about a burst pipe
        feedback: Failed: equals: urgent (The output is 'to determine if the note from the tenant about a burst pipe', not 'urgent')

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
            The outputs differ from what the checks want because the model is not explicitly instructed to output the exact word "urgent" or "routine" based on the note. Instead, it is generating sentences that describe the task and the nature of the note, which do not match the expected exact words.

            <new_prompt>
            The task is to determine if the note from the tenant is urgent or routine. If the note indicates a problem that requires immediate attention, the output should be "urgent". If the note describes a routine maintenance or service request, the output should be "routine". Please output the exact word "urgent" or "routine" based on the note.
            </new_prompt>
      created: 1799102234
      model: smollm3-3b
      system_fingerprint: b1-0c1e570
      object: chat.completion
      usage:
        completion_tokens: 136
        prompt_tokens: 385
        total_tokens: 521
        prompt_tokens_details: {cached_tokens: 30}
      id: chatcmpl-a74eJaOp2DyAyHJzTLpl3Z1xLAFIBXFO
      timings:
        cache_n: 30
        prompt_n: 355
        prompt_ms: 3509.15
        prompt_per_token_ms: 9.884929577464789
        prompt_per_second: 101.16409956827152
        predicted_n: 136
        predicted_ms: 6777.88
        predicted_per_token_ms: 50.20651851851852
        predicted_per_second: 19.917732388298408
  usage: {model: smollm3-3b, input: 385, output: 136, cached: 30}
  seconds: 10.31
