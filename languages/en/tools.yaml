# How each standard tool is asked for, announced and reported. A tool's own wording comes before this.
#
# In an example, [words](argument) marks an argument, and `args` adds those that the words imply.
# Recall accepts any request that can be pieced together from one tool's examples, neighbour by neighbour.
# In a template, {object} is a name ("the red cup") and {object_at} a place ("on the shelf").
# {target_to} is the same for where something is going. `when` may also ask whether the object is `plural`.

wording:
  fetch:
    examples:
      - bring [me](target) [the red cup](object)
      - bring [me](target) [a spoon](object) from [the drawer](source)
      - bring [the kettle](object)
      - bring [the parcel](object) [here](target)
      - bring [the charger](object) to [the desk](target)
      - bring [the basket](object) into [the hall](target)
      - bring [the jug](object) from [the counter](source) to [the table](target)
      - bring over [the stool](object)
      - fetch [my slippers](object)
      - fetch [me](target) [a pen](object)
      - fetch [the post](object) from [the porch](source)
      - get [me](target) [an apple](object)
      - get [the umbrella](object)
      - get [the ladder](object) from [the garage](source)
      - go get [the torch](object)
      - go and get [me](target) [a blanket](object)
      - go and fetch [the broom](object)
      - grab [me](target) [a napkin](object)
      - give [me](target) [the ruler](object)
      - give [the ball](object) to [me](target)
      - hand [me](target) [the stapler](object)
      - pass [me](target) [the butter](object)
      - carry [the basket](object) to [the bedroom](target)
      - take [the rubbish](object) to [the bin](target)
      - take [the letter](object) from [the desk](source) to [the hall](target)
      - move [the plant](object) to [the window](target)
      - move [the bowl](object) from [the shelf](source) to [the sink](target)
      - hand [the note](object) to [the nurse](target)
      - return [the chair](object) to [the office](target)
      - i need [my glasses](object)
      - i want [the biscuits](object)
      - i'd like [a pear](object)
      - can i have [the pepper](object)
      - could i have [a fork](object)
      - may i have [the menu](object)
      - can i get [a glass](object)
      - deliver [the parcel](object) to [the office](target)
    intent:
      - { when: { target: person }, say: "Getting {object}." }
      - Taking {object} to {target}.
      - Getting {object}.
    report:
      - { when: { at: person }, say: "Here you go." }
      - { when: { plural: true }, say: "{object} are {at_at} now." }
      - "{object} is {at_at} now."

  go:
    examples:
      - go to [the kitchen](target)
      - go over to [the window](target)
      - go back to [the sofa](target)
      - go into [the hall](target)
      - go [there](target)
      - come [here](target)
      - come to [me](target)
      - move to [the door](target)
      - drive to [the desk](target)
      - walk to [the shelf](target)
      - head to [the bedroom](target)
      - navigate to [the counter](target)
      - return to [the charger](target)
      - make your way to [the hall](target)
      - approach [the table](target)
      - { say: come closer, args: { target: me } }
      - { say: come back, args: { target: me } }
    intent:
      - { when: { target: person }, say: Coming to you. }
      - Going to {target}.
    report:
      - { when: { target: person }, say: Here I am. }
      - I'm at {target}.

  find:
    examples:
      - find [my keys](object)
      - find [the torch](object) in [the garage](source)
      - look for [the wallet](object)
      - search for [a pen](object)
      - go and find [the cat](object)
      - locate [the charger](object)
      - inspect [the boiler](object)
      - examine [the label](object)
    intent: ["Looking for {object}."]
    report: ["{account}", "I found {object} {at_at}.", "Here is {object}."]

  pick:
    examples:
      - pick up [the ball](object)
      - pick [it](object) up
      - pick up [the sock](object) from [the floor](source)
      - grab [the sponge](object)
      - take [the lid](object)
      - take [the jar](object) from [the shelf](source)
      - hold [this](object)
      - lift [the tray](object)
    intent: ["Picking up {object}."]
    report: ["I have {object}."]

  place:
    examples:
      - put [the book](object) on [the shelf](target)
      - drop [the letter](object) in [the tray](target)
      - put [the jam](object) in [the fridge](target)
      - put [the toy](object) into [the basket](target)
      - put [it](object) [there](target)
      - put [the vase](object) next to [the lamp](target)
      - put [it](object) down
      - put down [the bag](object)
      - put [the pen](object) down on [the desk](target)
      - place [the candle](object) on [the table](target)
      - leave [the parcel](object) on [the counter](target)
      - set [the tray](object) down
      - set [the jug](object) on [the tray](target)
      - lay [the cloth](object) on [the table](target)
      - hang [the towel](object) on [the hook](target)
      - store [the tins](object) in [the cupboard](target)
      - put [the pen](object) back on [the desk](target)
      - { say: "throw away [the wrapper](object)", args: { target: bin } }
      - { say: "throw [it](object) away", args: { target: bin } }
      - throw [the peel](object) in [the bin](target)
    intent: ["Putting {object} {target_to}.", "Putting {object} down."]
    report: [{ when: { plural: true }, say: "{object} are {at_at} now." }, "{object} is {at_at} now."]

  put_back:
    examples: ["put [it](object) back", "take [the book](object) back", "put back [the plate](object)"]
    intent: ["Putting {object} back."]
    report: [{ when: { plural: true }, say: "{object} are back {at_at}." }, "{object} is back {at_at}."]

  hand_over:
    examples:
      - hand [it](object) over
      - hand over [the cup](object)
    intent: ["Handing you {object}."]
    report: ["Here you go."]

  operate:
    examples:
      - { say: "turn on [the lamp](object)", args: { action: "on" } }
      - { say: "switch [the fan](object) on", args: { action: "on" } }
      - { say: "switch on [the kettle](object)", args: { action: "on" } }
      - { say: "turn [it](object) on", args: { action: "on" } }
      - { say: "put [the light](object) on", args: { action: "on" } }
      - { say: "turn off [the lamp](object)", args: { action: "off" } }
      - { say: "switch [the fan](object) off", args: { action: "off" } }
      - { say: "switch off [the kettle](object)", args: { action: "off" } }
      - { say: "turn [it](object) off", args: { action: "off" } }
      - { say: "shut off [the pump](object)", args: { action: "off" } }
      - { say: "open [the fridge](object)", args: { action: open } }
      - { say: "close [the drawer](object)", args: { action: close } }
      - { say: "shut [the door](object)", args: { action: close } }
    intent:
      - { when: { action: "on" }, say: "Switching on {object}." }
      - { when: { action: "off" }, say: "Switching off {object}." }
      - { when: { action: open }, say: "Opening {object}." }
      - Closing {object}.
    report:
      - { when: { action: close, plural: true }, say: "{object} are closed." }
      - { when: { action: close }, say: "{object} is closed." }
      - { when: { plural: true }, say: "{object} are {action}." }
      - "{object} is {action}."

  look_at:
    examples:
      ["look at [the window](target)", "look at [me](target)", "look [there](target)", "face [me](target)"]
    intent: ["Looking at {target}."]

  turn_head:
    examples:
      [
        "look [left](direction)",
        "look to your [right](direction)",
        "look to the [left](direction)",
        "look straight [ahead](direction)",
        "turn your head [left](direction)",
      ]
    intent: ["Looking {direction}."]

  point:
    examples:
      [
        "point at [the door](target)",
        "point to [the clock](target)",
        "show me [the exit](target)",
        "show me where [the fuse](target) is",
      ]
    intent: ["Pointing at {target}."]

  nod:
    examples: [nod, nod your head]
    intent: [Nodding.]

  animate:
    examples:
      - { say: wave, args: { name: wave } }
      - { say: wave your hand, args: { name: wave } }
      - { say: wave hello, args: { name: wave } }
      - { say: wave at me, args: { name: wave } }
      - { say: bow, args: { name: bow } }
      - { say: take a bow, args: { name: bow } }
      - { say: applaud, args: { name: applaud } }
      - { say: clap, args: { name: applaud } }
      - { say: clap your hands, args: { name: applaud } }
      - { say: laugh, args: { name: laugh } }
      - { say: look happy, args: { name: happy } }
      - { say: show that you are happy, args: { name: happy } }
      - { say: do something funny, args: { name: funny } }
      - { say: look thoughtful, args: { name: think } }
      - { say: shrug, args: { name: shrug } }
      - { say: shrug your shoulders, args: { name: shrug } }
      - { say: blow a kiss, args: { name: kiss } }
      - { say: blow me a kiss, args: { name: kiss } }
      - { say: flap your wings, args: { name: wings } }
      - { say: flap your arms, args: { name: wings } }
      - { say: gesture at the floor, args: { name: show_floor } }
      - { say: gesture at the sky, args: { name: show_sky } }
      - { say: show your tablet, args: { name: show_screen } }
      - { say: show your screen, args: { name: show_screen } }
    intent:
      - { when: { name: wave }, say: "Waving." }
      - { when: { name: bow }, say: "Taking a bow." }
      - { when: { name: applaud }, say: "Clapping." }
      - { when: { name: laugh }, say: "Ha ha!" }
      - { when: { name: happy }, say: "Hooray!" }
      - { when: { name: funny }, say: "Watch this." }
      - { when: { name: think }, say: "Thinking." }
      - { when: { name: shrug }, say: "Shrugging." }
      - { when: { name: kiss }, say: "Blowing a kiss." }
      - { when: { name: wings }, say: "Flapping." }
      - { when: { name: show_floor }, say: "Down there." }
      - { when: { name: show_sky }, say: "Up there." }
      - { when: { name: show_screen }, say: "Here is my screen." }

  make_map:
    examples: [make a map, map the room, create a map, make a map of the room, explore the room]
    intent: [I'll look around and make a map.]
    report: [The map is done.]

  shake_head:
    examples: [shake your head]
    intent: [Shaking my head.]

  move:
    examples:
      - move [forward](direction)
      - go [backward](direction)
      - drive [forward](direction) [2](distanceM) metres
      - move [left](direction) [one](distanceM) meter
      - move [3](distanceM) meters [forward](direction)
      - move to the [right](direction)
      - { say: go straight ahead, args: { direction: forward } }
      - { say: back up, args: { direction: backward } }
      - { say: move back, args: { direction: backward } }
    intent: ["Moving {direction} {distanceM_amount}."]

  turn:
    examples:
      [
        "turn [left](direction)",
        "turn to the [right](direction)",
        "turn [right](direction) [45](degrees) degrees",
        "turn [30](degrees) degrees to the [left](direction)",
        "turn [90](degrees) degrees [left](direction)",
      ]
    intent:
      - { when: { direction: around, degrees: 180 }, say: Turning around. }
      - { when: { direction: around }, say: "Turning {degrees_amount}." }
      - Turning {direction} {degrees_amount}.

  describe:
    examples:
      - where is [the book](object)
      - where's [my phone](object)
      - where are [the keys](object)
      - what is on [the table](object)
      - what's in [the fridge](object)
      - what's on [the shelf](object)
      - is [the lamp](object) on
      - is [the fan](object) off
      - is [the door](object) open
      - is [the window](object) closed
      - have you seen [my pen](object)
      - do you know where [the dog](object) is
      - what is [that](object)
      - what's [this](object)

  step_done:
    examples:
      - { say: done, args: { ok: true } }
      - { say: i'm done, args: { ok: true } }
      - { say: i've done it, args: { ok: true } }
      - { say: i'm ready, args: { ok: true } }
      - { say: verified, args: { ok: true } }
      - { say: the label is right, args: { ok: true } }
      - { say: "[the aspirin](object) is right", args: { ok: true } }
      - { say: "[the aspirin](object) is correct", args: { ok: true } }
      - { say: correct, args: { ok: true } }
      - { say: that's correct, args: { ok: true } }
      - { say: it's correct, args: { ok: true } }
      - { say: it's the right one, args: { ok: true } }
      - { say: looks good, args: { ok: true } }
      - { say: it looks right, args: { ok: true } }
      - { say: finished, args: { ok: true } }
      - { say: wrong one, args: { ok: false } }
      - { say: that's wrong, args: { ok: false } }
      - { say: the label is wrong, args: { ok: false } }
      - { say: that's the wrong bottle, args: { ok: false } }
      - { say: it's wrong, args: { ok: false } }
      - { say: "[the aspirin](object) is wrong", args: { ok: false } }

  holding:
    examples:
      [what are you holding, what are you carrying, what's in your gripper, what do you have in your hand]
