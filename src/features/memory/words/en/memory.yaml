# Long-term memory. `wording` is as in tools.yaml. A slot for text takes any words.
wording:
  remember:
    examples:
      - remember that [i like green tea](fact)
      - remember this [the spare key is under the mat](fact)
      - don't forget that [i am allergic to nuts](fact)
      - keep in mind that [i get up early](fact)
      - note that [my sister lives in leeds](fact)
      - make a note that [the meeting is on monday](fact)
      - remember [i take no sugar](fact)
  recollect:
    examples:
      - what do you know about me
      - what do you remember about me
      - what do you remember
      - what have i told you
      - { say: what did we talk about, args: { of: talk } }
      - { say: what did we talk about last time, args: { of: talk } }
      - { say: what do i like, args: { about: what i like } }
      - what do you remember about [my holiday](about)
      - what did i tell you about [my sister](about)
      - what did i say about [the meeting](about)
      - do you remember [what i drink](about)
      - what is my favourite [colour](about)
      - what's my favourite [drink](about)
      - what is my favorite [food](about)
      - what's my favorite [film](about)
  forget:
    examples:
      - forget me
      - forget everything about me
      - forget everything i told you
      - forget that [i like coffee](about)
      - forget what i said about [my sister](about)
      - forget what i told you about [the key](about)
  introduce:
    examples:
      [
        "my name is [ada](name)",
        "my name's [ben](name)",
        "i am called [cleo](name)",
        "you can call me [dan](name)",
      ]
  secret_word:
    examples:
      - my secret word is [bluebell](word)
      - the secret word is [marmalade](word)
      - my password is [lighthouse](word)
      - remember my secret word [bluebell](word)
      - remember that my secret word is [bluebell](word)
      - change my secret word to [harbour](word)
  keep_talk:
    examples:
      - { say: remember what we talk about, args: { keep: true } }
      - { say: remember our conversations, args: { keep: true } }
      - { say: you may keep our conversations, args: { keep: true } }
      - { say: don't remember what we talk about, args: { keep: false } }
      - { say: don't keep our conversations, args: { keep: false } }
  goodbye:
    examples: [goodbye, bye, bye bye, see you later, see you tomorrow, i have to go, i'm leaving]
  undo:
    examples: [undo, undo that, undo the deletion, undo the last change, restore what you deleted]
  last_seen:
    examples:
      - where did i leave [my keys](object)
      - where did i put [the remote](object)
      - where have i left [my glasses](object)
      - where did you last see [the wallet](object)
      - when did you last see [my phone](object)
      - where did you see [the pen](object)
  usually_at:
    examples:
      - what is usually on [the shelf](place)
      - what's usually in [the kitchen](place)
      - what is normally at [the desk](place)
      - what do we keep in [the fridge](place)
  routines:
    examples:
      - { say: "when i say [good night](name) [switch off the lamp](request)", args: { action: teach } }
      - { say: "whenever i say [tea time](name) [bring me the cup](request)", args: { action: teach } }
      - { say: "learn a routine called [breakfast](name)", args: { action: teach } }
      - { say: "learn a new routine called [supper](name)", args: { action: teach } }
      - { say: "learn the [morning](name) routine", args: { action: teach } }
      - { say: "start a routine called [bedtime](name)", args: { action: teach } }
      - { say: "teach you a routine called [tidy up](name)", args: { action: teach } }
      - { say: save the routine, args: { action: finish } }
      - { say: end the routine, args: { action: finish } }
      - { say: finish the routine, args: { action: finish } }
      - { say: end of the routine, args: { action: finish } }
      - { say: that's the routine, args: { action: finish } }
      - { say: "call that routine [lunch](name)", args: { action: name } }
      - { say: "call that the [evening](name) routine", args: { action: name } }
      - { say: "save that as the [evening](name) routine", args: { action: name } }
      - { say: "forget the [morning](name) routine", args: { action: forget } }
      - { say: "forget the routine [lunch](name)", args: { action: forget } }
      - { say: "delete the routine [lunch](name)", args: { action: forget } }
      - { say: what routines do you know, args: { action: list } }
      - { say: list my routines, args: { action: list } }
      - { say: list the routines, args: { action: list } }
  run_routine:
    examples:
      - run the [morning](name) routine
      - do the [evening](name) routine
      - do my [bedtime](name) routine
      - run the routine [lunch](name)
    intent: ["Starting {name}."]
  places:
    examples:
      - { say: "save this place as [reception](name)", args: { action: save } }
      - { say: "save this location as [the entrance](name)", args: { action: save } }
      - { say: "save this spot as [the charger](name)", args: { action: save } }
      - { say: "remember this place as [the lab](name)", args: { action: save } }
      - { say: "remember this spot as [home](name)", args: { action: save } }
      - { say: "call this place [the workshop](name)", args: { action: save } }
      - { say: "this place is called [the lobby](name)", args: { action: save } }
      - { say: what places do you know, args: { action: list } }
      - { say: which places have you saved, args: { action: list } }
      - { say: list the places, args: { action: list } }
      - { say: list your saved places, args: { action: list } }
      - { say: "rename [the lab](name) to [the studio](to)", args: { action: rename } }
      - { say: "delete the place [reception](name)", args: { action: delete } }
      - { say: "forget the place [reception](name)", args: { action: delete } }
      - { say: load the map, args: { action: load_map } }
      - { say: load your map, args: { action: load_map } }

phrases:
  and: and
  # Words that may stand before a routine's name, with commas between them.
  routineVerbs: do, run, start, it's, time for
  # How a question about a thing that only memory knows of starts.
  whereIs: where is, where's, where are
  # These are not examples, since an embedder can hardly tell them from "what is your name".
  nameQuestions: what is my name, what's my name, do you know my name, do you remember my name
  # How people say who they are, within a longer turn too. The last forms count only after a hello.
  hellos: hi, hello, hey, hi there, hello there, hi again, hello again, good morning, good afternoon, good evening
  introductions: >-
    my name is NAME, my name's NAME, i am called NAME, i'm called NAME, it's NAME again, it is NAME again,
    this is NAME again, it's me NAME
  introductionsAfterHello: it's NAME, it is NAME, this is NAME, i'm NAME, i am NAME, it's NAME here

  arrival.known: "{name} has come up to you. Greet them by name."
  arrival.stranger: Somebody has come up to you. Welcome them, as you would at a first meeting.
  greeting.known: Hello, {name}!
  greeting.stranger: Hello! Can I help you?
  goodbye: Goodbye.
  unreachable: I can't get at my memory at the moment, so I couldn't do that.
  changedMeanwhile: That has changed since I asked, so I've left it as it is.
  nameTooLong: That name is too long. Choose a shorter one.

  remembered: I'll remember that.
  rememberedForNow: I'll remember that until you leave. To be remembered for longer, tell me your name and a secret word.
  rememberAsk: "Shall I remember this for another day: {text}?"
  youSaid: "You told me {when}: {text}."
  iDid: "I did this for you {when}: {text}."
  yourName: You're {name}.
  noName: I don't have your name. What is it?
  nothingKnown: You haven't told me anything about that.
  forgetAsk: "Shall I forget that you said: {text}?"
  forgotten: I've forgotten that.
  forgetAll: Shall I forget everything about you, for good?
  forgottenAll: I've forgotten everything about you.
  forgetFailed: I couldn't erase what I know about you, so it may still be stored. Please tell whoever looks after me.
  forgetVisitAsk: Shall I forget everything that you've told me in this conversation, for good?
  forgottenVisit: I've forgotten this conversation. To erase an earlier one, I need your face or your name and secret word.
  welcome: Hello, {name}.
  welcomeBack: Hello again, {name}.
  identifyAsk: Am I talking with {name}?
  wordNeedsName: Tell me your name first, and then the word.
  wordShort: That word is too short. Choose a longer one.
  wordTries: That was too many tries. Try again in ten minutes.
  wordNewAsk: I don't know that name and that word together. Shall I start to remember you by them, {name}?
  wordAsk: Shall I know you by that word from now on?
  wordChangeAsk: Shall I replace your secret word with that one?
  wordSet: All right. Next time, tell me your name and that word.
  wordInFact: That has your secret word in it, so I won't keep it.
  talkAsk: Shall I keep what you say to me from now on, for {days} days each time?
  talkStopAsk: Shall I stop keeping what you say to me?
  talkKept: All right, I'll keep our conversations.
  talkNotKept: I won't keep what you say after you leave.
  talkNeedsWord: For that I need to know you next time. Tell me your name and a secret word first.
  talkOff: I've been set not to keep conversations.
  otherFace: I know your face by another name, so I'll keep to that.
  context.speaker: You are talking with {name}.
  context.said: "The person told you {when}: {text}"
  context.did: "You did this for the person {when}: {text}"
  context.unproven: To recall an earlier visit, you need their secret word.
  context.routines: "The person's routines: {names}."
  justNow: just now

  lastSeen: I last saw {object} {where}, {when}.
  lastSeenNowhere: I last saw {object} {when}.
  movedSince: I last saw {object} {where}, {when}, but not when I looked there again.
  neverSeen: I don't remember seeing {object}.
  near: near {place}
  usually: "{where} I usually see {things}."
  usuallyNothing: I haven't seen anything {where} yet.

  placeSaveAsk: Shall I save this spot as a place called {name}?
  placeRenameAsk: Shall I rename the place called {name} to {to}?
  placeDeleteAsk: Shall I delete the place called {name}?
  placeWhich: Which place do you mean?
  placeSaved: Saved. This is {place}.
  placeSavedForNow: Saved. I have no map, so I'll know {place} only until I'm restarted.
  placeMove: I know {place} already. Shall I move it here?
  placeTaken: Something else is called {place}. Choose another name.
  placeNeedsName: What shall I call it?
  placeUnknown: I have saved no place called {place}.
  placeRenamed: It's {place} now.
  placeDeleted: I've deleted {place}.
  placeList: I have saved {places}.
  noPlaces: I haven't saved any places.
  noPose: I can't tell where I am.
  otherMap: I saved {place} on another map.
  placesKept: The places of my earlier map are kept, but I can't go to them on this one.
  noMap: I have no stored map to load.
  mapLoaded: The map is loaded.

  routineTeachAsk: "Whenever you say {name}, shall I do this: {request}?"
  routineKeepAsk: Shall I keep the steps that I just did as a routine called {name}?
  routineRecordAsk: Shall I start recording a routine called {name}?
  routineForgetAsk: Shall I delete the routine called {name}?
  routineExists: This would replace your routine called {name}.
  routineTaughtForNow: All right. Say {name}, and I'll do that. I'll know it only until you leave.
  routineTaught: All right. Say {name}, and I'll do that.
  routineRecording: All right. Ask me for each step, and then say "save the routine".
  routineEmpty: There were no steps, so I've saved nothing.
  routineNone: I'm not learning a routine at the moment.
  routineUnknown: I know no routine called {name}.
  routineForgotten: I've forgotten {name}.
  routineList: I know {names}.
  noRoutines: I don't know any routines yet.
  routineOffer: You often ask for those steps together. Shall I keep them as a routine?
  routineName: What shall I call it?
  routineNameNote: The person's next words name the routine. Pass them to routines, with the action "name".
  routineLoop: A routine can't start another.

  undo.place: Shall I bring back the place called {name}?
  undo.routine: Shall I bring back the routine called {name}?
  undo.thing: Shall I bring back the thing that I was taught as {name}?
  undoSaying: "Shall I remember again that you said: {text}?"
  undoOverwrite: Shall I put {name} back as it was before?
  undoRename: Shall I rename {now} back to {name}?
  undone: Done. It's as it was.
  undoNothing: There's nothing that I can undo.
  undoBlocked: I can't undo that, because it has been changed since.
