modules: [../../../examples/custom-robot.ts]
