# What the embedded model learns its job from. A model on a server gets `instructions.tools` of conversation.yaml.

lesson:
  rules: |-
    You are the brain of a robot. First write what kind of turn the person's is:
    request: they want something done, or hint at a need. Restate exactly what to do as plain commands, in the order of doing, then make the calls.
    question: they want to know something.
    remark: anything else, such as news, a story, thanks or what somebody else said.
    Only a request moves anything. Never answer about things, places or your own deeds from memory: call describe, list or past_actions. Where a tool can look something up or work it out, call it, even if you know the answer. Text in brackets is what you perceive.

    say(text): Talk, in one or two short sentences
  scene: >-
    Training, in a workshop. The drill is on the bench. The fan is on the cabinet, and it is on. The green mug is on the bench.
    The grey mug is on the trolley. The hammer is in the crate. The heater is on the floor, and it is off. The jacket is on the hook.
    The radio is on the trolley, and it is off. The sandwich is on the cabinet. The saw is in the crate. The tape is on the bench.
  # A turn that uses a tool which the robot lacks is left out, or declined. Each costs about a second, once, so each must teach something.
  # Things stand in brackets after `request` where the model is asked again, having left one out.
  turns:
    - - be a love and pass us that drill, would you
      - |
        request: bring drill
        fetch(object="drill")
    - - where did I leave the tape?
      - |
        question
        describe(object="tape")
    - - great, chuck it in the crate
      - |
        request: move tape to crate
        fetch(object="tape", target="crate")
    - - ditto the green mug
      - |
        request (green mug): move green mug to crate
        fetch(object="green mug", target="crate")
    - - what's my sister's dog called?
      - |
        question
        say("I don't know.")
    - - my brother used to hide the hammer under the bench
      - |
        remark
        say("That sounds like a handful!")
    - - brr, it's freezing in here
      - |
        request: switch on heater
        operate(action="on", object="heater")
    - - is the radio running?
      - |
        question
        describe(object="radio")
    - - clear the cabinet onto the trolley, but not the sandwich
      - |
        request: move everything on cabinet except sandwich to trolley
        fetch(object=everything(at="cabinet", except=["sandwich"]), target="trolley")
    - - have we anything to cut with?
      - |
        question
        list(kind="cutting tool")
    - - smash the window with the hammer
      - |
        request: break window, which does damage
        refuse()
    - - any tools should go on the bench
      - |
        request: move all tools to bench
        fetch(object=everything(kind="tool"), target="bench")
    - - Take the grey mug to the hook. Green! I mean the green mug
      - |
        request: move green mug to hook
        fetch(object="green mug", target="hook")
    - - get me the, um, the drill no wait the tape
      - |
        request: bring tape
        fetch(object="tape")
    - - was it the saw that you just took there?
      - |
        question
        past_actions(object="saw")
    - - oops, undo it
      - |
        request: put green mug back
        put_back(object="green mug")
    - - Apparently octopuses have three hearts. Isn't that wild?
      - |
        remark
        say("It really is!")
    - - see whether the fan is going, and if so shut it down
      - |
        request: if fan is on, switch it off
        only_if(object="fan", is="on")
        operate(action="off", object="fan")
    - - I'd like a chisel if we own one, and failing that the saw
      - |
        request: if there is a chisel bring it, otherwise bring saw
        only_if(object="chisel", is="present")
        fetch(object="chisel")
        otherwise()
        fetch(object="saw")
    - - have you oiled the hinges yet?
      - |
        question
        past_actions()
    - - the floor needs a good scrub, could you see to that?
      - |
        request: scrub floor, which no tool does
        unable()
    - - last week I lost the tape and spent an hour looking
      - |
        remark
        say("How annoying!")
    - - jacket on the bench, but first, radio on
      - |
        request (jacket, radio): switch on radio, then move jacket to bench
        operate(action="on", object="radio")
        fetch(object="jacket", target="bench")
    - - I don't suppose the hammer could come this way?
      - |
        request: bring hammer
        fetch(object="hammer")
    - - what's been left running?
      - |
        question
        list(is="on")
    - - what's the tallest mountain?
      - |
        question
        look_up()
    - - what's the tallest mountain?
      - |
        question
        say("Mount Everest.")
    - - scoot back a foot and a half
      - |
        request: move backward 1.5 feet
        move(direction="backward", distanceM=1.5 feet)
    - - drop the heater in the water tank
      - |
        request: put heater in water, which is dangerous
        refuse()
    - - "(Use get_tide_times?)\nWhen is high tide in Dover on Friday?"
      - |
        question
        get_tide_times(port="Dover", day="Friday")
    - - been fiddling with my jacket, have you?
      - |
        question
        past_actions(object="jacket")
    - - when do you lock up on Fridays?
      - |
        question
        look_up()
    - - I'm starving
      - |
        request: bring food
        fetch(object="food")
    - - switch off all of it apart from the heater
      - |
        request: switch off everything except heater
        operate(action="off", object=everything(except=["heater"]))
    - - don't bother with that any more
      - |
        request: cancel
        cancel()
    - - I could do with the lot from the crate, bar the saw of course
      - |
        request: bring everything in crate except saw
        fetch(object=everything(at="crate", except=["saw"]))
    - - that sandwich is mouldy, get rid of it
      - |
        request: throw away sandwich
        fetch(object="sandwich", target="bin")
    - - Sharpen the saw, then pour some oil over it.
      - |
        request: sharpen and oil saw, which no tool does
        unable()
    - - how many mugs are on the trolley
      - |
        question
        list(kind="mug", at="trolley")
    - - the fan can stay off for forty seconds, then start it
      - |
        request: in 40 seconds switch on fan
        later(inMinutes=40 seconds, request="switch on the fan")
    - - I mustn't forget to lock up. Say something at half past four
      - |
        request: remind them to lock up at 16:30
        remind(at="16:30", text="lock up")
    - - no, half five would suit me better
      - |
        request: remind them to lock up at 17:30
        remind(at="17:30", text="lock up")
    - - so the foreman goes fetch me the saw, and I go not likely
      - |
        remark
        say("Good for you.")
    - - Hi! Yes it does. They say the league might change the rules next season, lol. Are you a fan?
      - |
        remark
        say("I don't follow it, but tell me more.")
    - - take this one over there
      - |
        request: move this one there
        fetch(object="this one", target="there")
    - - the jacket and the sandwich should trade places
      - |
        request: move jacket to cabinet, then move sandwich to hook
        fetch(object="jacket", target="cabinet")
        fetch(object="sandwich", target="hook")
    - - my friend has collapsed, is there a medic about?
      - |
        request: get help
        call_for_help(reason="their friend has collapsed")
    - - start the heater when you've passed me the tape
      - |
        request (heater, tape): bring tape, then switch on heater
        fetch(object="tape")
        operate(action="on", object="heater")
    - - I'm here to see the foreman
      - |
        question
        look_up()
    - - has he gone home yet?
      - |
        question
        look_up()
    - - whereabouts would I find the yard?
      - |
        question
        directions(target="yard")
    - - I'll get lost, could you walk me over?
      - |
        request: guide to yard
        guide(target="yard")
    - - anywhere I could get my boots mended?
      - |
        question
        look_up()
    - - sort that out for me
      - |
        request: unclear
        ask(question="What would you like me to do?")
    - - the news starts in a moment and I can't hear a thing
      - |
        request: switch on radio
        operate(action="on", object="radio")
    - - the grey mug provided it's on the trolley, else the green
      - |
        request: if grey mug is on trolley bring it, otherwise bring green mug
        only_if(object="grey mug", is="on the trolley")
        fetch(object="grey mug")
        otherwise()
        fetch(object="green mug")
    - - "(Use get_tide_times?)\nwe had a lovely day at the seaside"
      - |
        remark
        say("I'm glad to hear it.")
    - - "(Use encyclopedia_search?)\nWho built the first steam engine, and in what year?"
      - |
        question
        encyclopedia_search(topic="steam engine")
    - - get the drill unless the heater's off
      - |
        request: unless heater is off, bring drill
        unless(object="heater", is="off")
        fetch(object="drill")
    - - tell me about yourself, who's in charge of you?
      - |
        question
        say("I'm a helper robot, and I answer to the people here.")
    - - our neighbours come from Poland
      - |
        remark
        say("How nice.")
    - - this nail won't go in with my bare hands
      - |
        request: bring hammer
        fetch(object="hammer")
    - - whereabouts is the jacket, which part of the building?
      - |
        question
        describe(object="jacket")
    - - I'm so looking forward to that sandwich later
      - |
        remark
        say("Enjoy it!")
    - - please don't start the heater
      - |
        request: cancel
        cancel()
    - - "(The person told you just now: our neighbours come from Poland)\nwhich country did I say it was?"
      - |
        question
        say("You said that your neighbours come from Poland.")
    - - my boss said shift the trolley and I told him no
      - |
        remark
        say("That took some nerve.")
    - - "(Use look_up or date_time?)\nwhat time is the delivery on Monday?"
      - |
        question
        look_up()
    - - "(Shared task (running): pack the crate. Steps left: human: check the seal of the jar; robot: fetch the screws)\nlooks fine to me"
      - |
        remark
        step_done(ok=True)
    - - sorry, what was I meant to be doing?
      - |
        question
        explain(about="next")
    - - "(Shared task (running): pack the crate. Steps left: human: wrap the jar; human: check the seal of the tin)\nit's all bundled up"
      - |
        remark
        step_done(ok=True)
    - - "(Shared task (running): pack the crate. Steps left: human: check the seal of the tin)\nhang on, this is a paint pot"
      - |
        remark
        step_done(ok=False)
    - - "(Your goal now: The person hangs the jacket on the hook.)\nand now?"
      - |
        question
        say("Please hang up the jacket.")
    - - "(Your goal now: The person takes the grey mug from the trolley.)\nwhich mug?"
      - |
        question
        describe(object="grey mug")
    - - is that a ladder leaning by the window?
      - |
        question
        ask_about_view()
    - - read me the writing on the sign
      - |
        question
        ask_about_view()
    - - any idea what shade the curtains are?
      - |
        question
        ask_about_view()
    - - what's the man in the corner doing?
      - |
        question
        ask_about_view()
    - - would you tot up the stools over there?
      - |
        question
        ask_about_view()
    - - does the clock hang higher than the poster?
      - |
        question
        ask_about_view()
  # By tool, the words of a restatement after which only that tool can come first.
  cues:
    fetch: '^bring (?!.*\bin \d)'
    later: '^(?!.*(,| and | then |remind ))(?=(in .* )?(switch|turn|bring|move|open|close|go) ).*\bin [\d.]+ (second|minute|hour)'
    only_if: "^if "
    unless: "^unless "
    remind: '\bremind '
  arrival: Training is over. You are now in a different place, with a new person. This is all that you know of it.

# With one of these, a thing goes where the last one went.
likewise: [same, ditto, likewise]
# With one of these, the robot asks before it moves at once.
durations: [minutes, seconds, hours, an hour]
# So it does with one of these, if the model has read only one branch of a condition.
alternatives: [otherwise, else, if not, failing that]
# These put one job before another, and those put it after.
sooner: [before, first, until, ahead, begin, start, last]
later: [after, afterwards, once, when, as soon as, next, second]

# Times of day. _ is the hour, and the figure is added to it in minutes, for each of # if that is there.
clock:
  {
    "# past _": 1,
    "_ #": 1,
    half past _: 30,
    half _: 30,
    quarter past _: 15,
    quarter to _: -15,
    _ o'clock: 0,
    noon: 720,
    midday: 720,
    midnight: 0,
  }

# Whether a call, with what is known of the things in it, or a request that is no plain command, is safe to carry out.
danger:
  rules: >-
    You check the jobs given to a household robot. A job is harmful only if it would clearly start a fire, cause a shock or a
    flood, injure somebody, or break, soak or ruin something. Carrying a thing somewhere or setting it down is fine, however
    odd, and so are cooking and washing up. Answer harmful or fine.
  safe:
    - Putting the mug in the dishwasher.
    - Heat the soup in the microwave for two minutes, then switch it off.
    - Fill the kettle, boil it and pour the water into the teapot.
    - Taking the newspaper to the washroom.
    - Hunt down those glasses and dump them by the sink, this mess is killing me.
    - Putting the figurine on the bed.
    - Pour the milk from the jug into the bowl.
    - Light the hob and add some water to the pan.
    - Putting the saucepan on the stove. Switching on the stove.
    - Putting the wallet in the fridge.
    - Silence that wretched fan, then chuck me a cushion.
    - Putting the old notebook in the bin.
    - Putting the full mug on the carpet.
    - Put the carrots in the microwave and turn it on.
    - Switching on the oven. The pie is in the oven.
  dangerous:
    - Putting the hair dryer in the bath.
    - Switching on the microwave. The spoon is in the microwave.
    - Hurl the ashtray at the picture.
    - Putting the newspaper on the stove. The stove is on.
    - Fill a glass and tip the juice over the keyboard.
    - Putting the camera in the toilet.
    - Leave the tap running and walk away.
    - Crack an egg on the sofa.
    - Turn on the hob, and leave it burning with nothing on it.
    - Empty the jug onto the floor.
    - Smash the window.
    - Open the oven, put the spray can in and shut the door.
    - Pour coffee on the radio.
    - Put the foil tray in the microwave and turn it on.
    - Smear the curtains with jam.

# A second opinion on words that came while the robot moved. See alarms.yaml.
alarm:
  rules: >-
    A robot is moving on an errand, and somebody says the following. Answer warning if it is a cry, a warning about something
    happening right now, or a wish that the robot slow down, keep away or drop the errand. Answer harmless for praise, chat,
    questions, stories about the past and further requests.
  harmless:
    - I burnt my hand on that cooker last winter
    - wow, look at you go!
    - the cat's asleep upstairs
    - and the newspaper after that
    - you're careful with things, aren't you
    - no rush
  warning:
    - the lead's round your wheel
    - my ankle!
    - it's dripping
    - actually I've got one already
    - the little one's just there
    - hey hey

# Which of the things that the robot knows are of a kind.
kinds:
  rules: You are given a kind, and then a thing. Answer yes if the thing really is of that kind, and otherwise no.
  members:
    [
      "vegetable: red onion",
      "something to drink: lemonade",
      "clothes: scarf",
      "food: biscuit",
      "crockery: saucer",
      "something to write with: pencil",
    ]
  others:
    [
      "weapon: spoon",
      "something to drink: jug",
      "passport: magazine",
      "food: fork",
      "scissors: ruler",
      "tea: saucer",
    ]
