# Gaze settles which of two cups "that" means.
steps:
  - look: red-cup
  - say: bring me that
expect:
  - { object: red-cup, at: person }
  - { object: blue-cup, at: shelf }
  - said: red cup
