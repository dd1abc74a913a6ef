# A storeroom behind a cafe, for the dialogues benchmark.
version: 1
floor: { widthM: 7, depthM: 5 }
rooms:
  - { id: storeroom, from: [0, 0], to: [7, 5] }
person: { x: 5.3, y: 0.8, faces: north }
robot: { x: 1.9, y: 2.2 }
places:
  - { id: counter, x: 1.2, y: 4.6, widthM: 1.4, depthM: 0.6, heightM: 0.8, faces: south }
  - { id: table, x: 3.5, y: 4.6, widthM: 1.4, depthM: 0.6, heightM: 0.8, faces: south }
  - { id: cart, x: 5.8, y: 4.6, widthM: 1.2, depthM: 0.6, heightM: 0.8, faces: south }
  - { id: rack, x: 0.25, y: 2.2, widthM: 0.4, depthM: 1.2, heightM: 1.5, surfaceM: 1, faces: east }
  - { id: bench, x: 6.7, y: 2.2, widthM: 0.5, depthM: 1, heightM: 0.8, faces: west }
objects:
  - { id: red-mug, label: mug, colour: red, at: counter }
  - { id: white-mug, label: mug, colour: white, at: counter }
  - { id: green-bottle, label: bottle, colour: green, at: counter }
  - { id: white-lamp, label: lamp, colour: white, state: "on", fixed: true, at: counter }
  - { id: red-mug-2, label: mug, colour: red, at: table }
  - { id: red-mug-3, label: mug, colour: red, at: table }
  - { id: blue-mug, label: mug, colour: blue, at: table }
  - { id: yellow-banana, label: banana, colour: yellow, at: table }
  - { id: black-fan, label: fan, colour: black, state: "off", fixed: true, at: table }
  - { id: green-bottle-2, label: bottle, colour: green, at: cart }
  - { id: blue-bottle, label: bottle, colour: blue, at: cart }
  - { id: red-apple, label: apple, colour: red, at: cart }
  - { id: green-apple, label: apple, colour: green, at: rack }
  - { id: white-towel, label: towel, colour: white, at: bench }
  - { id: blue-towel, label: towel, colour: blue, at: bench }
  - { id: black-lamp, label: lamp, colour: black, state: "off", fixed: true, at: bench }
