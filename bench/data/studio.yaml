# An artist's studio, for the dialogues benchmark.
version: 1
floor: { widthM: 7, depthM: 5 }
rooms:
  - { id: studio, from: [0, 0], to: [7, 5] }
person: { x: 5.4, y: 1.1, faces: north }
robot: { x: 1.6, y: 2.0 }
places:
  - { id: desk, x: 1.2, y: 4.6, widthM: 1.4, depthM: 0.6, heightM: 0.8, faces: south }
  - { id: table, x: 3.5, y: 4.6, widthM: 1.4, depthM: 0.6, heightM: 0.8, faces: south }
  - { id: workbench, x: 5.8, y: 4.6, widthM: 1.2, depthM: 0.6, heightM: 0.8, faces: south }
  - { id: cart, x: 0.25, y: 2.2, widthM: 0.4, depthM: 1.2, heightM: 1.5, surfaceM: 1, faces: east }
  - { id: rack, x: 6.7, y: 2.2, widthM: 0.5, depthM: 1, heightM: 0.8, faces: west }
objects:
  - { id: black-camera, label: camera, colour: black, state: "on", fixed: true, at: desk }
  - { id: white-lamp, label: lamp, colour: white, state: "on", fixed: true, at: desk }
  - { id: blue-sketchbook, label: sketchbook, colour: blue, at: desk }
  - { id: red-brush, label: brush, colour: red, at: table }
  - { id: blue-brush, label: brush, colour: blue, at: table }
  - { id: green-sketchbook, label: sketchbook, colour: green, at: table }
  - { id: yellow-crayon, label: crayon, colour: yellow, at: table }
  - { id: red-brush-2, label: brush, colour: red, at: workbench }
  - { id: red-brush-3, label: brush, colour: red, at: workbench }
  - { id: yellow-brush, label: brush, colour: yellow, at: workbench }
  - { id: red-crayon, label: crayon, colour: red, at: workbench }
  - { id: black-lamp, label: lamp, colour: black, state: "on", fixed: true, at: workbench }
  - { id: white-vase, label: vase, colour: white, at: cart }
  - { id: blue-vase, label: vase, colour: blue, at: rack }
  - { id: blue-sketchbook-2, label: sketchbook, colour: blue, at: rack }
  - { id: white-speaker, label: speaker, colour: white, state: "off", fixed: true, at: rack }
