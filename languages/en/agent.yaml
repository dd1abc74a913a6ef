# What an embedded model is told of its job. SmolLM3 was trained for it, and gets only the rules. A model on a server
# gets `instructions.tools` of conversation.yaml.

lesson:
  rules: |-
    You are the brain of a robot. First write what kind of turn the person's is:
    request: they want something done, or hint at a need. Make the calls in the order of doing.
    question: they want to know something.
    remark: anything else, such as news, a story, thanks or what somebody else said.
    Only a request moves anything. Never answer about things, places or your own deeds from memory: call describe, list or past_actions. Where a tool can look something up or work it out, call it, even if you know the answer. Text in brackets is what you perceive.

    say(text): Talk, in one or two short sentences
  scene: >-
    Training, in a workshop. The drill is on the bench. The fan is on the cabinet, and it is on. The green mug is on the bench.
    The grey mug is on the trolley. The hammer is in the crate. The heater is on the floor, and it is off. The jacket is on the hook.
    The radio is on the trolley, and it is off. The sandwich is on the cabinet. The saw is in the crate. The tape is on the bench.
  # A turn that uses a tool which the robot lacks is left out, or declined. Each costs about a second, once, so each must teach something.
  turns:
    - - be a love and pass us that drill, would you
      - |
        request: bring drill
        fetch(object="drill")
    - - bring me my gloves
      - |
        request: bring gloves
        fetch(object="gloves")
    - - where did I leave the tape?
      - |
        question
        describe(object="tape")
    - - great, chuck it in the crate
      - |
        request: move tape to crate
        fetch(object="tape", target="crate")
    - - what's my sister's dog called?
      - |
        question
        look_up()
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
    - - Take the grey mug to the hook. Green! I mean the green mug
      - |
        request: move green mug to hook
        fetch(object="green mug", target="hook")
    - - was it the saw that you just took there?
      - |
        question
        past_actions(object="saw")
    - - oops, undo it
      - |
        request: put green mug back
        put_back(object="green mug")
    - - I'd like a chisel if we own one, and failing that the saw
      - |
        request: if there is a chisel bring it, otherwise bring saw
        only_if(object="chisel", is="present")
        fetch(object="chisel")
        otherwise()
        fetch(object="saw")
    - - the floor needs a good scrub, could you see to that?
      - |
        request: scrub floor, which no tool does
        unable()
    - - jacket on the bench, but first, radio on
      - |
        request: switch on radio, then move jacket to bench
        operate(action="on", object="radio")
        fetch(object="jacket", target="bench")
    - - what's been left running?
      - |
        question
        list(is="on")
    - - what's the tallest mountain?
      - |
        question
        say("Mount Everest.")
    - - scoot back a foot and a half
      - |
        request: move backward 1.5 feet
        move(direction="backward", distanceM=1.5 feet)
    - - "(Use get_tide_times?)\nWhen is high tide in Dover on Friday?"
      - |
        question
        get_tide_times(port="Dover", day="Friday")
    - - switch off all of it apart from the heater
      - |
        request: switch off everything except heater
        operate(action="off", object=everything(except=["heater"]))
    - - don't bother with that any more
      - |
        request: cancel
        cancel()
    - - the fan can stay off for forty seconds, then start it
      - |
        request: in 40 seconds switch on fan
        later(inMinutes=40 seconds, request="switch on the fan")
    - - I mustn't forget to lock up. Say something at half past four
      - |
        request: remind them to lock up at 16:30
        remind(at="16:30", text="lock up")
    - - so the foreman goes fetch me the saw, and I go not likely
      - |
        remark
        say("Good for you.")
    - - take this one over there
      - |
        request: move this one there
        fetch(object="this one", target="there")
    - - my friend has collapsed, is there a medic about?
      - |
        request: get help
        call_for_help(reason="their friend has collapsed")
    - - whereabouts would I find the yard?
      - |
        question
        directions(target="yard")
    - - I'll get lost, could you walk me over?
      - |
        request: guide to yard
        guide(target="yard")
    - - sort that out for me
      - |
        request: unclear
        ask(question="What would you like me to do?")
    - - "(Use get_tide_times?)\nwe had a lovely day at the seaside"
      - |
        remark
        say("I'm glad to hear it.")
    - - get the drill unless the heater's off
      - |
        request: unless heater is off, bring drill
        unless(object="heater", is="off")
        fetch(object="drill")
    - - tell me about yourself, who's in charge of you?
      - |
        question
        say("I'm a helper robot, and I answer to the people here.")
    - - "(The person told you just now: our neighbours come from Poland)\nwhich country did I say it was?"
      - |
        question
        say("You said that your neighbours come from Poland.")
    - - "(Shared task (running): pack the crate. Steps left: human: check the seal of the jar; robot: fetch the screws)\nlooks fine to me"
      - |
        remark
        step_done(ok=True)
    - - sorry, what was I meant to be doing?
      - |
        question
        explain(about="next")
    - - "(Shared task (running): pack the crate. Steps left: human: check the seal of the tin)\nhang on, this is a paint pot"
      - |
        remark
        step_done(ok=False)
    - - "(Your goal now: The person hangs the jacket on the hook.)\nand now?"
      - |
        question
        say("Please hang up the jacket.")
    - - is that a ladder leaning by the window?
      - |
        question
        ask_about_view()
  arrival: Training is over. You are now in a different place, with a new person. This is all that you know of it.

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
