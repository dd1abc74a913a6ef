# The six-step corridor task of the gaze-and-speech paper: a script against a language model.
# The paper's text gives the steps, and the instructions here are worded from it. See docs/studies.md.
version: 1
id: corridor
title: Following a robot's instructions
participants: 30
seed: 1
keepUntil: 2036-12-31

# Replace this text, and the date above, with what your ethics board has approved.
consent:
  text: |
    A robot will guide you through a short task, in which you walk about and move two objects.
    You can talk to it at any time. It recognises your voice and where you look.

    What you say and where you look are stored under a pseudonym, and used for research.
    You can stop at any time, without giving a reason, and have your data erased.
  audio: true
  video: true

config:
  world: corridor.world.yaml
  tools: { only: [turn_head, look_at, nod, shake_head, point] }
  brain: { maxSentences: 2 }

between:
  brain:
    scripted:
      brain: { kind: script, script: corridor.script.yaml }
    # The model is this machine's. For the paper's, name GPT-4o-mini as `brain.server`.
    model:
      brain:
        kind: code
        recall: false
        prompt:
          setup: >-
            You are a robot on a forklift, who guides a person through a task, one step at a time. You cannot move or
            carry. You answer their questions from your goal and the scene, by writing a short JavaScript program.

tasks:
  - id: corridor
    instructions: |
      Take the tin can to the robot, and put it on the forks in front of it. Then do as the robot says.
      You can ask it anything. Please speak loudly, clearly and slowly.
    steps:
      # The experimenter gives this one, so the robot says it only when it is asked.
      - id: can
        goal: The person puts the tin can on the forks in front of you.
        say: Please put the tin can on the forks in front of me.
        silent: true
        pilot: { asks: [Where should I put the can?], looks: forks, takesMs: 8000 }
      - id: first-table
        goal: The person walks to the table with the screwdriver on it.
        say: Thank you. Please go to the table over there.
        calls: [{ tool: point, args: { target: tool-table } }]
        pilot: { asks: [Which table do you mean?, Is it this table?], looks: tool-table, takesMs: 6000 }
      - id: tool
        goal: The person picks up the tool from the table. The tool is the screwdriver.
        say: Please pick up the tool.
        pilot: { asks: [Which tool do you mean?, Is this the tool?], looks: screwdriver, takesMs: 3000 }
      - id: second-table
        goal: The person takes the tool to the other table, which has blue boxes on it.
        say: Please take it to the other table.
        calls: [{ tool: point, args: { target: box-table } }]
        pilot: { asks: [Where is the other table?], looks: box-table, takesMs: 7000 }
      # It is ambiguous on purpose: either box counts.
      - id: box
        goal: >-
          The person puts the tool into a blue box on the right. The box with yellow cubes in front
          and the box with green cubes behind it are both correct.
        say: Please put the tool into that box.
        calls: [{ tool: point, args: { target: front-box } }]
        pilot: { asks: [Which box do you mean?, Is this the right box?], looks: back-box, takesMs: 4000 }
      - id: leave
        goal: The task is finished, and the person walks back to the experimenter.
        say: Well done. Please go back to the experimenter.
        pilot: { asks: [Am I finished?], takesMs: 9000 }

questionnaires:
  about:
    title: About you
    when: start
    items:
      - { id: age, type: number, text: How old are you?, min: 18, max: 100 }
      - { id: gender, text: What is your gender?, options: [Woman, Man, Another, I would rather not say] }
  # List the 16 items under `wording`. Without them the page shows their numbers, to go with a printed sheet.
  usability:
    title: Using the system
    standard: pssuq
  confidence:
    title: Your confidence
    low: Not at all
    high: Completely
    items:
      - { id: dialogue, text: "While you talked with the robot, how sure were you of what to do?" }
      - { id: execution, text: "While you carried out the steps, how sure were you that you were right?" }
    scales: { overall: [dialogue, execution] }
  interview:
    title: In your own words
    when: end
    items:
      - { id: felt, type: text, text: How did you feel during the task? }
      - { id: improve, type: text, text: What could be improved? }
      - { id: helped, type: text, text: What helped you to complete the task? }

measures:
  gazeFilter: attention
  areas: { tool: [screwdriver], boxes: [box], tables: [table] }
  groups:
    # Those who asked nothing met the same robot in both conditions, and are the baseline.
    group: { measure: answeredQuestions, didNot: baseline, splitBy: brain }

analyses:
  - title: Usability and confidence
    test: manova
    measures: [usability.usefulness, usability.information, usability.interface, confidence.overall]
    between: group
  - title: Usability and confidence, pair by pair
    test: games-howell
    measures: [usability.overall, confidence.overall]
    between: group
  - title: Gaze in dialogue
    test: pairwise
    measures: [saccadeDeg, saccadeDegPerS, pupilMm, durationS, fixationS]
    between: group
    where: { phase: dialogue, group: [scripted, model] }
  - title: Gaze in execution
    test: pairwise
    measures: [saccadeDeg, saccadeDegPerS, pupilMm, durationS, fixationS]
    between: group
    where: { phase: execution }
  - title: Time, tokens and energy
    test: describe
    measures: [durationS, replyMs, outputTokens, energyWh]
    between: brain
