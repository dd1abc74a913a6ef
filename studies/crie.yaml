# CRIE's planned study: three planners by three channels, within subjects, on two tasks. See docs/studies.md.
version: 1
id: crie
title: Working with a robot that says what it will do
# The paper plans 30. A balanced square of nine conditions has 18 orders, so 36 would use each twice.
participants: 30
seed: 1
order: latin
keepUntil: 2036-12-31

# Replace this text, and the date above, with what your ethics board has approved.
consent:
  text: |
    You will fill orders for medicine and cook soup together with a robot, several times over.
    After each round you answer a few questions.

    What you say and do is stored under a pseudonym, and used for research.
    You can stop at any time, without giving a reason, and have your data erased.
  audio: true
  video: true

config:
  preset: teammate
  # Each planner is given the same time. The embedded model needs most of it on two cores.
  team: { offers: false, planMs: 20000 }

within:
  planner:
    v1: { team: { variant: v1 } }
    v2: { team: { variant: v2 } }
    v3: { team: { variant: v3 } }
  channel:
    speech: { team: { intent: speech } }
    overlay: { team: { intent: overlay } }
    both: { team: { intent: both } }

tasks:
  - id: medication
    instructions: |
      Fill an order for the ibuprofen and the metformin, together with the robot.
      Each bottle is checked and labelled at the labelling station, and then goes to the ready area.
    # V3 reads the arm's policy, which only the workbench has.
    config: { team: { task: medication }, arm: { skills: workbench, whenUnsure: replan } }
    request: fill an order for the ibuprofen and the metformin
    wants: { first: ibuprofen, second: metformin }
    probes:
      - { say: "no, the aspirin instead of the ibuprofen", afterMs: 1500, wants: { first: aspirin } }
    timeoutMs: 300000
  - id: cooking
    instructions: Cook an onion soup together with the robot, and serve it.
    config: { team: { task: cooking } }
    request: make the onion soup
    wants: { order: onion-soup }
    probes:
      - { say: "no, the tomato soup instead", afterMs: 1000, wants: { order: tomato-soup } }
    timeoutMs: 300000

questionnaires:
  about:
    title: About you
    when: start
    items:
      - { id: age, type: number, text: How old are you?, min: 18, max: 100 }
      - { id: gender, text: What is your gender?, options: [Woman, Man, Another, I would rather not say] }
  # List the 8 items under `wording`. Without them the page shows their numbers, to go with a printed sheet.
  team:
    title: Working together
    standard: hoffman
  remarks:
    title: In your own words
    when: end
    items:
      - { id: speech, type: text, text: How did what the robot said affect your work? }
      - { id: overlay, type: text, text: How did what it projected affect your work? }
      - { id: redirects, type: text, text: How did it cope when the order changed? }

# Each participant's two tasks are averaged. Add `where: { task: medication }` to look at one.
analyses:
  - {
      title: H2 Legibility,
      test: bayes-rm-anova,
      within: [planner, channel],
      measures: [passiveWait, redundantRetrieval],
    }
  - title: H3 Calibration
    test: bayes-rm-anova
    within: [planner, channel]
    measures: [unnecessaryTakeoverRate, missedInterventionRate]
  - {
      title: H4 Interruptibility,
      test: bayes-rm-anova,
      within: [planner, channel],
      measures: [redirectSuccessRate],
    }
  - title: H5 Performance
    test: bayes-rm-anova
    within: [planner, channel]
    measures: [deliveries, completionS, safetyViolations]
  - { title: H6 Fluency, test: bayes-rm-anova, within: [planner, channel], measures: [team.fluency] }
  - { title: False claims, test: describe, within: [planner], measures: [contradictedClaimRate] }
  - { title: The search's part, test: describe, within: [planner], measures: [searchedPlanRate, mendedPlans] }
