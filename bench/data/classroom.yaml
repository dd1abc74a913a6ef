# A primary school classroom, for the dialogues benchmark.
version: 1
floor: { widthM: 7, depthM: 5 }
rooms:
  - { id: classroom, from: [0, 0], to: [7, 5] }
person: { x: 1.7, y: 0.9, faces: north }
robot: { x: 5.3, y: 2.0 }
places:
  - { id: desk, x: 1.2, y: 4.6, widthM: 1.4, depthM: 0.6, heightM: 0.8, faces: south }
  - { id: table, x: 3.5, y: 4.6, widthM: 1.4, depthM: 0.6, heightM: 0.8, faces: south }
  - { id: windowsill, x: 5.8, y: 4.6, widthM: 1.2, depthM: 0.6, heightM: 0.8, faces: south }
  - { id: shelf, x: 0.25, y: 2.2, widthM: 0.4, depthM: 1.2, heightM: 1.5, surfaceM: 1, faces: east }
  - { id: trolley, x: 6.7, y: 2.2, widthM: 0.5, depthM: 1, heightM: 0.8, faces: west }
objects:
  - { id: blue-book, label: book, colour: blue, at: desk }
  - { id: red-marker, label: marker, colour: red, at: desk }
  - { id: black-laptop, label: laptop, colour: black, state: "on", fixed: true, at: desk }
  - { id: white-lamp, label: lamp, colour: white, state: "off", fixed: true, at: desk }
  - { id: blue-book-2, label: book, colour: blue, at: table }
  - { id: green-book, label: book, colour: green, at: table }
  - { id: yellow-pencil, label: pencil, colour: yellow, at: table }
  - { id: yellow-pencil-2, label: pencil, colour: yellow, at: table }
  - { id: black-laptop-2, label: laptop, colour: black, state: "on", fixed: true, at: table }
  - { id: red-ball, label: ball, colour: red, at: windowsill }
  - { id: blue-book-3, label: book, colour: blue, at: shelf }
  - { id: red-book, label: book, colour: red, at: shelf }
  - { id: green-ball, label: ball, colour: green, at: shelf }
  - { id: black-marker, label: marker, colour: black, at: trolley }
  - { id: red-marker-2, label: marker, colour: red, at: trolley }
  - { id: white-laptop, label: laptop, colour: white, state: "off", fixed: true, at: trolley }
