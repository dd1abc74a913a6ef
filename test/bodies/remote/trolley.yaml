modules: [trolley.ts]
