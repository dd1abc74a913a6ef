# Fill an order for two medicines. See docs/teamwork.md for the format.
version: 1
name: fill_order
description: Fill an order for two medicines, together with the person
examples:
  - fill an order for [the ibuprofen](first) and [the metformin](second)
  - fill the order for [aspirin](first) and [naproxen](second)
  - prepare [the aspirin](first) and [the naproxen](second)
  - dispense [the aspirin](first) and [the metformin](second)
  - get [the aspirin](first) and [the naproxen](second) ready
  - fill an order
  - we need to fill an order
parameters: { first: medicine, second: medicine }
aim: fill the order for {first} and {second}

goal:
  - "{first}.at = ready-area"
  - "{first}.labelled = true"
  - "{first}.checked = yes"
  - "{second}.at = ready-area"
  - "{second}.labelled = true"
  - "{second}.checked = yes"
tidy: true

constraints:
  verify_label: verify the label

steps:
  - verb: pick
    object: ["{first}", "{second}"]
    target: labelling-station
    constraint: verify_label
    say: pick {object} from {source}
    sayHolding: take {object} to {target}
  - verb: label
    object: ["{first}", "{second}"]
    source: labelling-station
    by: [human]
    needs: ["{object}.labelled = false"]
    gives: ["{object}.labelled = true"]
    seconds: 3
    say: label {object}
  - verb: deliver
    object: ["{first}", "{second}"]
    source: labelling-station
    target: ready-area
    needs: ["{object}.labelled = true", "{object}.checked = yes"]
    say: put {object} in {target}
  - verb: return
    object: medicine
    target: home
    undoes: true
    say: put {object} back on {target}

table:
  widthM: 1.3
  depthM: 0.8
  places:
    - { id: shelf-1, kind: shelf, x: 0.24, y: 0.14, widthM: 0.36 }
    - { id: shelf-2, kind: shelf, x: 0.65, y: 0.14, widthM: 0.36 }
    - { id: shelf-3, kind: shelf, x: 1.06, y: 0.14, widthM: 0.36 }
    - id: labelling-station
      aliases: [labeling station, station]
      x: 0.32
      y: 0.6
      widthM: 0.44
      action: { label: Label, sets: labelled, scans: true }
    - { id: ready-area, aliases: [tray], x: 0.98, y: 0.6, widthM: 0.44 }
  things:
    - { id: aspirin, kind: medicine, colour: white, at: shelf-1 }
    - { id: metformin, kind: medicine, colour: blue, at: shelf-1, looksLike: metoprolol }
    - { id: metoprolol, kind: medicine, colour: blue, at: shelf-1 }
    - { id: ibuprofen, kind: medicine, colour: orange, at: shelf-2, looksLike: naproxen }
    - { id: naproxen, kind: medicine, colour: orange, at: shelf-2 }
    - { id: paracetamol, kind: medicine, colour: red, at: shelf-2 }
    - { id: prednisone, kind: medicine, colour: green, at: shelf-3, looksLike: prednisolone }
    - { id: prednisolone, kind: medicine, colour: green, at: shelf-3 }
  faults: { missedGrab: 0.05, slip: 0.03, confusion: 0.15 }
