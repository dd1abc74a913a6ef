# Two cups fit the words, so the robot asks before it moves.
steps:
  - say: bring me the cup
  - wait: idle
  - say: the blue one
expect:
  - said: "?"
  - { object: blue-cup, at: person }
  - { object: red-cup, at: table }
