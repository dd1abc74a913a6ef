# Nobody has told the robot where the keys are, so it has to look.
steps:
  - say: bring me my keys
expect:
  - ran: find
  - { object: keys, at: person }
