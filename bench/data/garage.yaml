# A home garage, for the dialogues benchmark.
version: 1
floor: { widthM: 7, depthM: 5 }
rooms:
  - { id: garage, from: [0, 0], to: [7, 5] }
person: { x: 1.8, y: 0.8, faces: north }
robot: { x: 5.2, y: 2.2 }
places:
  - { id: workbench, x: 1.2, y: 4.6, widthM: 1.4, depthM: 0.6, heightM: 0.8, faces: south }
  - { id: trolley, x: 3.5, y: 4.6, widthM: 1.4, depthM: 0.6, heightM: 0.8, faces: south }
  - { id: table, x: 5.8, y: 4.6, widthM: 1.2, depthM: 0.6, heightM: 0.8, faces: south }
  - { id: shelf, x: 0.25, y: 2.2, widthM: 0.4, depthM: 1.2, heightM: 1.5, surfaceM: 1, faces: east }
  - { id: stand, x: 6.7, y: 2.2, widthM: 0.5, depthM: 1, heightM: 0.8, faces: west }
objects:
  - { id: red-screwdriver, label: screwdriver, colour: red, at: workbench }
  - { id: red-screwdriver-2, label: screwdriver, colour: red, at: workbench }
  - { id: yellow-screwdriver, label: screwdriver, colour: yellow, at: workbench }
  - { id: black-hammer, label: hammer, colour: black, at: workbench }
  - { id: white-lamp, label: lamp, colour: white, state: "on", fixed: true, at: workbench }
  - { id: blue-can, label: can, colour: blue, at: trolley }
  - { id: red-can, label: can, colour: red, at: trolley }
  - { id: yellow-rag, label: rag, colour: yellow, at: trolley }
  - { id: blue-rag, label: rag, colour: blue, at: table }
  - { id: black-radio, label: radio, colour: black, state: "off", fixed: true, at: table }
  - { id: blue-can-2, label: can, colour: blue, at: shelf }
  - { id: blue-can-3, label: can, colour: blue, at: shelf }
  - { id: green-can, label: can, colour: green, at: shelf }
  - { id: white-lamp-2, label: lamp, colour: white, state: "on", fixed: true, at: shelf }
  - { id: red-hammer, label: hammer, colour: red, at: stand }
