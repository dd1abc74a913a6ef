# A simulated partner asks for two medicines, does their share, and changes their mind.
task: medication
partner: 1
steps:
  - wait: done
expect:
  - said: That's done
