story: The story names who wants the feature, what they do and why, as the request does.
rules: Every business rule of the request is there, and none is invented.
examples: The examples have concrete values, and agree with their rules.
questions: The questions ask about things that the request leaves open.
