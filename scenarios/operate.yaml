# The robot works a switch when asked, and opens a door that is in its way.
steps:
  - say: turn on the lamp
  - wait: idle
  - say: put the milk on the table
expect:
  - { object: lamp, state: "on" }
  - { object: fridge, state: open }
  - { object: milk, at: table }
