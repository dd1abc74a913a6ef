# The default world: a flat with a kitchen, a living room and a bedroom. See docs/simulator.md.
# Positions are in metres from the south-west corner, with x to the east and y to the north.
version: 1
floor: { widthM: 10, depthM: 7.5 }

rooms:
  - { id: living-room, aliases: [lounge, sitting room], from: [0, 0], to: [10, 4] }
  - { id: kitchen, from: [0, 4], to: [5.5, 7.5] }
  - { id: bedroom, from: [5.5, 4], to: [10, 7.5] }

# The gaps are the kitchen's archway and the bedroom's doorway.
walls:
  - { from: [0, 4], to: [1.1, 4] }
  - { from: [4.5, 4], to: [6, 4] }
  - { from: [7.2, 4], to: [10, 4] }
  - { from: [5.5, 4], to: [5.5, 7.5] }

person: { x: 5.8, y: 0.7, faces: north }
robot: { x: 5.8, y: 1.55 }

places:
  - {
      id: table,
      aliases: [dining table, kitchen table],
      x: 2.6,
      y: 5.2,
      widthM: 1.5,
      depthM: 0.9,
      heightM: 0.75,
      faces: south,
    }
  - {
      id: fridge,
      aliases: [refrigerator],
      form: container,
      state: closed,
      x: 0.5,
      y: 7.1,
      widthM: 0.8,
      depthM: 0.7,
      heightM: 1.8,
      surfaceM: 1,
    }
  - { id: counter, aliases: [worktop, countertop], x: 1.85, y: 7.15, widthM: 1.8, depthM: 0.6, heightM: 0.9 }
  - { id: sink, form: container, x: 3.25, y: 7.15, widthM: 1, depthM: 0.6, heightM: 0.9 }
  - {
      id: cupboard,
      aliases: [cabinet],
      form: container,
      state: closed,
      x: 4.25,
      y: 7.15,
      widthM: 1,
      depthM: 0.6,
      heightM: 0.9,
      surfaceM: 0.5,
    }
  - {
      id: bin,
      aliases: [trash, trash can, rubbish, garbage],
      form: container,
      x: 5.15,
      y: 5.9,
      widthM: 0.4,
      depthM: 0.4,
      heightM: 0.55,
      surfaceM: 0.4,
      faces: west,
    }

  - {
      id: sofa,
      aliases: [couch],
      x: 3.5,
      y: 1.6,
      widthM: 0.9,
      depthM: 2,
      heightM: 0.8,
      surfaceM: 0.45,
      faces: west,
    }
  - { id: coffee-table, x: 1.8, y: 1.6, widthM: 0.6, depthM: 1.1, heightM: 0.4 }
  - { id: sideboard, x: 0.27, y: 1.6, widthM: 0.45, depthM: 1.6, heightM: 0.5 }
  - {
      id: shelf,
      aliases: [bookshelf, bookcase],
      x: 9.1,
      y: 3.73,
      widthM: 1.4,
      depthM: 0.4,
      heightM: 1.5,
      surfaceM: 1,
    }
  - {
      id: armchair,
      aliases: [chair],
      x: 9.3,
      y: 1,
      widthM: 0.85,
      depthM: 0.85,
      heightM: 0.8,
      surfaceM: 0.45,
      faces: west,
    }

  - { id: desk, x: 6.35, y: 7.1, widthM: 1.4, depthM: 0.65, heightM: 0.75 }
  - { id: nightstand, aliases: [bedside table], x: 7.85, y: 7.2, widthM: 0.5, depthM: 0.45, heightM: 0.55 }
  - { id: bed, x: 9, y: 6.42, widthM: 1.6, depthM: 2.05, heightM: 0.55, faces: south }

objects:
  - { id: red-cup, label: cup, colour: red, aliases: [mug], at: table }
  - { id: blue-cup, label: cup, colour: blue, aliases: [mug], at: shelf }
  - { id: plate, label: plate, aliases: [dish], at: table }
  - { id: apple, label: apple, colour: green, at: counter }
  - { id: banana, label: banana, at: counter }
  - { id: bottle, label: bottle, aliases: [water, water bottle], at: counter }
  - { id: milk, label: milk, at: fridge }
  - { id: bowl, label: bowl, at: cupboard }
  - { id: book, label: book, at: shelf }
  - { id: remote, label: remote, aliases: [remote control], at: coffee-table }
  - { id: tv, label: TV, aliases: [television, telly], state: "off", fixed: true, at: sideboard }
  - { id: lamp, label: lamp, aliases: [light], state: "off", fixed: true, at: desk }
  - { id: phone, label: phone, aliases: [mobile], at: bed }
  - { id: keys, label: keys, aliases: [key], known: false, at: nightstand }
