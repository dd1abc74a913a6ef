# Every grip slips. The robot stops trying, and says why.
steps:
  - fail: { tool: pick, times: 100 }
  - say: bring me the apple
expect:
  - { object: apple, at: counter }
  - said: grip
