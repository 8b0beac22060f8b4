description: List output
providers: [file://../local-model.yaml]
gate: 80%
evaluateOptions: {maxConcurrency: 1}
prompts:
  - "List {{what}}. Put each on a line of its own, as a bullet, with no comment."
tests:
  - vars: {what: the three primary colours of light}
    assert: [{type: list, value: [red, green, blue]}]
  - vars: {what: "the four planets nearest to the Sun, from the nearest"}
    assert: [{type: list, value: {items: [Mercury, Venus, Earth, Mars], ordered: true}}]
  - vars: {what: the months that have exactly 30 days}
    assert: [{type: list, value: [April, June, September, November]}]
  - vars: {what: five kinds of fruit}
    assert: [{type: list, value: 5}]
  - vars: {what: "the words pear, fig, apple and lime in alphabetical order"}
    assert: [{type: list, value: {items: [apple, fig, lime, pear], ordered: true}}]
