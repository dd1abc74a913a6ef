# A pantry in a guest house, for the dialogues benchmark.
version: 1
floor: { widthM: 7, depthM: 5 }
rooms:
  - { id: pantry, from: [0, 0], to: [7, 5] }
person: { x: 1.5, y: 1.1, faces: north }
robot: { x: 5.4, y: 2.4 }
places:
  - { id: sideboard, x: 1.2, y: 4.6, widthM: 1.4, depthM: 0.6, heightM: 0.8, faces: south }
  - { id: counter, x: 3.5, y: 4.6, widthM: 1.4, depthM: 0.6, heightM: 0.8, faces: south }
  - { id: trolley, x: 5.8, y: 4.6, widthM: 1.2, depthM: 0.6, heightM: 0.8, faces: south }
  - { id: shelf, x: 0.25, y: 2.2, widthM: 0.4, depthM: 1.2, heightM: 1.5, surfaceM: 1, faces: east }
  - { id: table, x: 6.7, y: 2.2, widthM: 0.5, depthM: 1, heightM: 0.8, faces: west }
objects:
  - { id: red-jar, label: jar, colour: red, at: sideboard }
  - { id: red-jar-2, label: jar, colour: red, at: sideboard }
  - { id: green-jar, label: jar, colour: green, at: sideboard }
  - { id: yellow-lemon, label: lemon, colour: yellow, at: sideboard }
  - { id: white-kettle, label: kettle, colour: white, state: "on", fixed: true, at: sideboard }
  - { id: blue-bowl, label: bowl, colour: blue, at: counter }
  - { id: red-jar-3, label: jar, colour: red, at: counter }
  - { id: black-toaster, label: toaster, colour: black, state: "off", fixed: true, at: counter }
  - { id: white-bowl, label: bowl, colour: white, at: trolley }
  - { id: blue-jar, label: jar, colour: blue, at: shelf }
  - { id: blue-tin, label: tin, colour: blue, at: shelf }
  - { id: green-tin, label: tin, colour: green, at: shelf }
  - { id: green-pear, label: pear, colour: green, at: shelf }
  - { id: blue-tin-2, label: tin, colour: blue, at: table }
  - { id: yellow-lemon-2, label: lemon, colour: yellow, at: table }
  - { id: black-kettle, label: kettle, colour: black, state: "off", fixed: true, at: table }
