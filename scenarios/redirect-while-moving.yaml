# A correction on the way ends the first trip and starts another.
preset: teammate
world:
  places: [table, shelf, kitchen]
  objects:
    - { id: red-cup, label: cup, colour: red, at: table }
    - { id: blue-cup, label: cup, colour: blue, at: shelf }
steps:
  - look: red-cup
  - say: bring me that
  - wait: moving
  - say: no, the blue one
  - wait: idle
expect:
  - { object: blue-cup, at: person }
  - { object: red-cup, at: table }
