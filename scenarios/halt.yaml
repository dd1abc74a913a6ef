# A halt ends the trip and bars all motion. A reset resumes nothing, and the next request works.
steps:
  - say: bring me the red cup
  - wait: moving
  - wait: 2000
  - halt: true
  - wait: idle
  - say: bring me the blue cup
  - wait: idle
  - reset: true
  - wait: 30000
  - say: bring me the book
expect:
  - { ran: go, status: cancelled }
  - { object: red-cup, at: table }
  - { object: blue-cup, at: shelf }
  - { object: book, at: person }
