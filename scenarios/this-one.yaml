# A guide shows where a thing is, and answers "this one?" with its head and in words.
preset: gaze-guide
steps:
  - say: show me the red screwdriver
  - wait: idle
  - look: yellow-screwdriver
  - say: this one?
  - wait: idle
  - look: red-screwdriver
  - say: is this the right one?
expect:
  - { ran: point, status: succeeded }
  - { ran: shake_head, status: succeeded }
  - { ran: nod, status: succeeded }
  - { said: "Yes, that's the red screwdriver" }
