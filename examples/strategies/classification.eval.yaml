description: Few-shot classification of support messages, in Chinese
providers: [file://../local-model.yaml]
gate: 80%
evaluateOptions: {maxConcurrency: 1}
prompts:
  - label: few-shot
    raw:
      - {role: system, content: 把顾客留言归入一类：物流、退款、质量、账号。只回答类别。}
      - {role: user, content: 快递三天没有更新了。}
      - {role: assistant, content: 物流}
      - {role: user, content: 我不想要了，请把钱退给我。}
      - {role: assistant, content: 退款}
      - {role: user, content: 杯子才用一次就裂了。}
      - {role: assistant, content: 质量}
      - {role: user, content: 我忘记密码了。}
      - {role: assistant, content: 账号}
      - {role: user, content: "{{留言}}"}
defaultTest:
  options:
    transform: output.replace(/[。\s]/g, "")
tests: file://classification.csv
