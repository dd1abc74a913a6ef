# Cook and serve a soup, by Overcooked-AI's rules. See docs/teamwork.md for the format.
version: 1
name: cook
description: Cook and serve a soup, together with the person
examples:
  - make [the onion soup](order)
  - cook [a tomato soup](order)
  - cook
  - make soup
  - make another one
parameters: { order: soup }
aim: cook {order}
goal: ["served.{order} + 1"]

steps:
  - verb: add
    object: [onion, tomato]
    source: [onion-box, tomato-box, counter]
    target: pot
    needs:
      - "{source}.{object} > 0"
      - "{target}.cooking = false"
      - "{target}.{object} < {order}.{object}"
      - "{target}.onion < {order}.onion or {target}.onion = {order}.onion"
      - "{target}.tomato < {order}.tomato or {target}.tomato = {order}.tomato"
    gives: ["{source}.{object} - 1", "{target}.{object} + 1"]
    seconds: 3
    say: put {object} in {target}
  - verb: start
    target: pot
    needs: ["{target}.cooking = false", "{target}.onion > 0 or {target}.tomato > 0"]
    gives: ["{target}.cooking = true"]
    seconds: 1
    run: { tool: carry, args: { target: "{target}" } }
    say: start {target}
  - verb: plate
    object: dish
    source: [dish-rack, counter]
    target: pot
    needs:
      - "{source}.dish > 0"
      - "{target}.cooking = true"
      - "{target}.onion = {order}.onion"
      - "{target}.tomato = {order}.tomato"
    gives:
      - "{source}.dish - 1"
      - "{target}.cooking = false"
      - "{target}.onion = 0"
      - "{target}.tomato = 0"
      - "{actor}.{order} + 1"
      - "{actor}.holds = {order}"
    say: take {object} to {target}
    sayHolding: plate the soup
  - verb: empty
    object: dish
    source: [dish-rack, counter]
    target: pot
    needs:
      - "{source}.dish > 0"
      - "{target}.cooking = true"
      - "{target}.onion != {order}.onion or {target}.tomato != {order}.tomato"
    gives:
      - "{source}.dish - 1"
      - "{target}.cooking = false"
      - "{target}.onion = 0"
      - "{target}.tomato = 0"
      - "{actor}.slop + 1"
      - "{actor}.holds = slop"
    say: empty {target} with {object}
  - verb: serve
    object: [soup, slop]
    source: counter
    target: hatch
    undoes: true
    needs: ["{source}.{object} > 0"]
    gives: ["{source}.{object} - 1", "served.{object} + 1"]
    seconds: 3
    say: serve {object}
  - verb: pass
    object: [onion, tomato, dish, "{order}"]
    source: [onion-box, tomato-box, dish-rack]
    target: counter
    undoes: true
    needs:
      - "{source}.{object} > 0"
      - "{target}.onion = 0"
      - "{target}.tomato = 0"
      - "{target}.dish = 0"
      - "{target}.soup = 0"
    gives: ["{source}.{object} - 1", "{target}.{object} + 1"]
    seconds: 6
    say: put {object} on {target}

# Any of Overcooked-AI's two-player layouts can stand here. The robot is player 1.
kitchen:
  grid:
    - XXPXPXX
    - O 1   T
    - X     X
    - O   2 T
    - XXDXSXX
  start_all_orders:
    - ingredients: [onion, onion, onion]
    - ingredients: [tomato, tomato, tomato]
    - ingredients: [onion, tomato]
