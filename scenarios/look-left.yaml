# The head turns, and only then does the camera look.
preset: pan-camera
steps:
  - say: look left and tell me what you see
  - wait: idle
  - say: scan the room
  - wait: idle
  - say: where are my keys?
expect:
  - { said: the blue book }
  - { ran: scan, status: succeeded }
  - { said: on the sideboard }
