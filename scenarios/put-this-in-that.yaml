# Two pointing words, and two things looked at in turn.
steps:
  - look: apple
  - look: sink
  - say: put this in that
expect:
  - { object: apple, at: sink }
