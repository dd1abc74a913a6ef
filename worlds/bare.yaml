# The simulated robot's world when real cameras show it the real one.
version: 1
floor: { widthM: 4, depthM: 4 }
person: { x: 3.2, y: 2, faces: west }
robot: { x: 1.5, y: 2, faces: east }
