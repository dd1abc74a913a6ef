# "Stop" ends the trip, and the robot neither drops the cup nor puts it down.
steps:
  - say: bring me the red cup
  - wait: holding
  - wait: 3000
  - say: stop
  - wait: 30000
expect:
  - { object: red-cup, at: robot }
  - { ran: hand_over, status: cancelled }
