# The workbench's arms and their built-in skills. See docs/arm.md for the format.
version: 1

arms:
  left:
    urdf: workbench.urdf
    tip: tool
    base: { x: 0.47, y: -0.2, z: 0.42, yawDeg: 90 }
    homeDeg: [45, -69, 137, 22, 0, 45]
  right:
    urdf: workbench.urdf
    tip: tool
    base: { x: 0.83, y: -0.2, z: 0.42, yawDeg: 90 }
    homeDeg: [-45, -69, 137, 22, 0, -45]

limits:
  speedMps: 0.45
  jointSpeedDps: 120
  workspace: { x: [-0.05, 1.5], y: [-0.1, 0.9], z: [0.015, 0.45] }
  travelZ: 0.19

skills:
  - &learned
    name: pick_up
    holds: after
    weights: ../weights/policy.safetensors
    actions: poses
    every: 2
    samples: 8
    smoothing: 3
    threshold: -1.1958 # from `rapport rollouts --episodes 200` and `rapport calibrate`
    failing: -0.5569 # the same, with disturbed episodes
    success: detector
    timeoutMs: 8000
  - <<: *learned
    name: put_down
    holds: before
    threshold: -1.1123
    failing: -0.5088

sequences:
  - { name: carry, steps: [pick_up, put_down] }
