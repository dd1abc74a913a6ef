# What the robot says as a teammate. A {step} is a task file's own words for one of its steps.

# Intent
begin: All right.
will: I'll {step}.
together: Let's {step} together. Say yes when you're ready.
please: Please {step}.
isRight: Please {step}. Is it right?
isItRight: Is {object} right?
checkPassed: Shall I record that you have checked {object}, and that it is right?
checkFailed: Then that check has failed.
brokeDown: Something went wrong with my step.
again: And another.
reminder: I'm waiting for you to {step}.
unsure: I'm not sure about {object}. Can you check it?
check: "{constraint} of {object}"
put: take {object} to {target}
switching: Switching to {object}.
failed: "{reason}"
gaveUp: I've tried that several times. Tell me to carry on when it's sorted out.
stuck: I can't see a way to {aim} from here.
finished: That's done.

# Steering
noJob: We aren't working on a task.
choose: "Tell me which you want: {options}."
unfit: "{object} has no part in this task."
twice: You've named {object} twice.
nothingAwaited: I wasn't waiting for that.
beyond.robot: I can't do that part. It needs you.
beyond.human: That's out of your reach, so I'll keep it.
shared.robot: I'll take that on.
shared.human: That's yours, then.
swapped: Swapping roles.
resume: Carrying on.
abandon: Giving up the task.

# A goal with no task file
improvised.on: switch on {target}
improvised.off: switch off {target}
improvised.open: open {target}
improvised.close: close {target}
improvised.robot: I would {steps}.
improvised.human: You would {steps}.
improvised.agreed: Shall we?
and: and
improvised.none: I can't see how to do that with the things here.
improvised.unable: I can't make plans without a language model.

# "What are you doing?", "Why?" and "What should I do?"
doing.step: My step is to {step}.
doing.waiting: I'm waiting for you to {step}.
doing.nothing: Nothing at the moment.
doing.operator: Something that I was told to do from outside this conversation.
next.later: Nothing yet. Your next step will be to {step}.
next.nothing: Nothing for now.
status.planning: I'm working out how to {aim}.
status.paused: We were going to {aim}, and I've stopped. Tell me to carry on.
status.stuck: I can't see a way to {aim} from here.
why.asked: 'You said, "{words}"'
why.aim: We're trying to {aim}.
why.progress: The plan is on course.
why.taken: I changed the plan because you took a step.
why.failure: I changed the plan because a step of mine failed.
why.surprise: I changed the plan because things weren't as I expected.
why.rejected: I changed the plan because you said that it was the wrong one.
why.redirect: I changed the plan because you asked for something else.
why.idle: I took your step because you seemed busy.
why.roles: I changed the plan because you shared the work out differently.

# Offers
offer.goal: 'Shall I take that as "{goal}"?'
offer.routine: 'You often say "{request}" at about this time. Shall I?'
offer.declined: All right.
offer.rule: >-
  If the person has asked for nothing, but what they say suggests a job that the tools could do for them, begin your
  reply with [TASK], then the job as a short command, then |, then what you say.

# What a model is told
context: "Shared task ({status}): {aim}. Steps left: {steps}"
# How the embedded model reads words that may steer a job. A sample's answer follows the >, and stays in English.
menu.rules: >-
  A speaker and a robot share a job. Say what the speaker's words mean. "speaker takes X": they will do that step or thing
  themselves. "robot takes X": they want the robot to do it. "trade places": they exchange their roles. "change X to Y": they want another item.
  "asks doing", "asks why" or "asks next": a question about the work. "quit": they give up the whole job. "resume".
  "done": they have finished a step. "chat": a remark that changes nothing. "other": anything else.
menu.situation: "Job: {aim}. Steps: {steps}"
menu.samples: |-
  Job: pack the jar. Steps: bring (bring the jar to the mat), wrap (wrap the jar), sign (sign the card), pack (put the jar in the crate)
  "I'll see to the wrapping"
  > speaker takes wrap.

  "would you bring the jar over?"
  > robot takes jar.

  "that crate has seen some travel"
  > chat.

  "hmm, a teapot would be better than the jar"
  > change jar to teapot.

  "what's keeping you?"
  > asks doing.

  "leave the card, that one's mine"
  > speaker takes card.

  "how about I take your part and you take mine"
  > trade places.

  "it's all bundled up"
  > done.

  "scrap it, the parcel isn't needed now"
  > quit.

  "putting things in the crate is up to you"
  > robot takes pack.

  "I used to collect teapots"
  > chat.

  "what do you need from me?"
  > asks next.

  "stay there, I can get them into the crate myself"
  > speaker takes pack.

  "what time is it?"
  > other.

  "my mistake, the form says clock"
  > change jar to clock.

  "what did you go to the desk for?"
  > asks why.

  "you deal with the card"
  > robot takes card.

  "let's turn it round, I'm bored of my job"
  > trade places.

  "wrapping paper always tears on me"
  > chat.

  "I'm nearer, so let me carry the jar"
  > speaker takes jar.

  "no, that's the wrong one"
  > other.

  "we'll not bother with any of this today"
  > quit.

  "fine, back to work"
  > resume.

  Job: pack the jar. Steps: bring (bring the jar to the mat), wrap (wrap the jar), sign (sign the card), pack (put the jar in the crate)
  "you're quick at this"
  > chat.
pairGoal: "Goal: {aim}. State:"
planner.persona: >-
  You plan the work of a robot and a human who share a task. Answer with the plan and nothing else, one step to a line,
  as: role verb object source target. The role is robot, human or joint. Keep both busy where the steps allow it.
planner.request: |-
  Goal: {aim}
  State: {state}
  Done, and setbacks: {progress}
  The robot's confidence: {confidence}
  Possible steps, each after who can do it:
  {steps}
planner.doubted: >-
  The robot has paused at: {step}. First write "arm fine" if it should try again, or "arm failing" if the human should
  do that step.
planner.picture: the workspace
planner.wanted: "wanted: {facts}"
# For the embedded model: what it is told, an empty line, and its plan.
planner.sample.1: |-
  goal: post the lamp and the book
  robot can fetch ship
  human can fetch ship wrap
  at rack: kettle, lamp
  at bench: book wrapped
  wanted: lamp.at=van, lamp.wrapped=true, book.at=van

  arm fine
  robot fetch lamp rack bench
  human wrap lamp bench -
  robot ship book bench van
  robot ship lamp bench van
  end
planner.sample.2: |-
  goal: brew a large tea
  robot can add boil pour
  human can add boil pour
  caddy bag=9
  urn bag=1
  large-tea bag=3
  robot is at add bag caddy urn
  wanted: poured.large-tea>0

  arm fine
  robot add bag caddy urn
  human add bag caddy urn
  robot boil - - urn
  robot pour large-tea urn cup
  end
improvised.persona: >-
  You plan a job. For each thing, say what must be done with it for the goal. Leave whatever the goal is not about.
improvised.sample.1: |-
  places: bench, crate, hook, floor
  goal: put the tools away

  mug at bench: leave
  drill at bench: move to crate
  hammer at crate: leave
  boots at floor: leave
  spanner at floor: move to crate
  radio is on: leave
improvised.sample.2: |-
  places: cart, desk, locker, basket, rack
  goal: empty the cart

  towel at cart: move to rack
  pen at desk: leave
  wrapper at cart: move to basket
  folder at locker: leave
  coat at rack: leave
  fan is off: leave
  locker is closed: leave
improvised.sample.3: |-
  places: bed, chair, wardrobe, sill
  goal: get the bed ready for a night's sleep

  bag at bed: move to chair
  sheet at bed: leave
  vase at sill: leave
  pillow at wardrobe: move to bed
  comb at chair: leave
  light is on: switch_off
planner.late: it came too late
planner.empty: it had no steps
planner.unknown: '"{step}" is no step of this task'
planner.unable: '"{step}" is beyond whom it was given to'
planner.tooSoon: '"{step}" could not be done at that point'
planner.short: it did not reach the goal
kitchen.noStation: There is no such station.
kitchen.blocked: I can't get through. Could you step aside?
kitchen.handsFull: My hands are full.
kitchen.gone: It's no longer there.
kitchen.refused: It won't go there.
kitchen.onion-box: onion box
kitchen.tomato-box: tomato box
kitchen.dish-rack: dish rack
kitchen.pot: pot
kitchen.hatch: hatch
kitchen.counter: counter
kitchen.onionSoup: onion soup
kitchen.tomatoSoup: tomato soup
kitchen.mixedSoup: mixed soup
kitchen.onionSoupOf: "{onions}-onion soup"
kitchen.tomatoSoupOf: "{tomatoes}-tomato soup"
kitchen.mixedSoupOf: "{onions}-onion {tomatoes}-tomato soup"

# What a simulated partner says
partner.the: the {object}
partner.right: The {object} is right.
partner.yes: "Yes."
partner.wrong: The {object} is wrong.
partner.redirect.1: Stop, get the {object} instead of the {old}.
partner.redirect.2: Actually, swap the {old} for the {object}.
partner.redirect.3: Wait, I need the {object} instead of the {old}.
