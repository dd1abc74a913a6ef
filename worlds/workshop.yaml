# The gaze-guide preset's world: tools on a bench, and boxes that are easy to mix up.
version: 1
floor: { widthM: 6, depthM: 4.5 }
rooms:
  - { id: workshop, aliases: [room], from: [0, 0], to: [6, 4.5] }

person: { x: 3.9, y: 0.8, faces: north }
robot: { x: 3, y: 1.4, faces: north }

places:
  - { id: workbench, aliases: [bench], x: 1.7, y: 3.9, widthM: 1.8, depthM: 0.8, heightM: 0.85, faces: south }
  - { id: table, x: 4.3, y: 3.9, widthM: 1.8, depthM: 0.8, heightM: 0.75, faces: south }
  - { id: shelf, x: 0.25, y: 2, widthM: 0.4, depthM: 1.2, heightM: 1.5, surfaceM: 1, faces: east }

objects:
  - { id: red-screwdriver, label: screwdriver, colour: red, at: workbench }
  - { id: yellow-screwdriver, label: screwdriver, colour: yellow, at: workbench }
  - { id: sponge, label: sponge, at: workbench }
  - { id: first-box, label: box, colour: blue, at: table }
  - { id: second-box, label: box, colour: blue, at: table }
  - { id: can, label: tin can, aliases: [can, tin], at: shelf }
