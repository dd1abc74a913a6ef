# The first grip slips, and the robot tries again unasked.
steps:
  - fail: { tool: pick, times: 1 }
  - say: bring me the apple
expect:
  - { ran: pick, status: failed }
  - { object: apple, at: person }
