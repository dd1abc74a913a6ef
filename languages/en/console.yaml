# Every word on the console. {name} marks where a value goes.
language: en
title: Rapport
brain: "Brain: {brain}"
skipToChat: Skip to the text box
dismiss: Dismiss
notices: Notices

status.ready: Ready
status.listening: Listening
status.thinking: Thinking
status.speaking: Speaking
status.acting: Acting
status.error: Error
status.halted: Halted
status.connecting: Connecting
status.lost: Offline
interrupt: Interrupt the robot
interruptHint: Tap to interrupt

halt: Halt
haltKey: Alt H
haltHint: Stop all motion now (Alt+H)
haltReason: Halted from the console
helpTitle: Somebody needs help
haltedTitle: The robot is halted
haltedBody: It will not move until you reset it. A reset resumes nothing.
reset: Reset
resetEntry: Reset. The robot may move again.

disconnectedTitle: No connection to the robot
disconnectedBody: Reconnecting. Until then this page cannot halt it. Check that Rapport is still running.
rejected: "The server did not accept that: {reason}"
faultEntry: "Something went wrong in {part}"

room: The room
roomView: 3D view of the room. Arrow keys turn it, plus and minus zoom, and 0 resets it.
roomWaiting: This robot has no room to show.
roomUnavailable: This browser cannot draw the room, because WebGL is off. Choose what to look at from the list.
zoomIn: Zoom in
zoomOut: Zoom out
resetView: Reset the view
gazeHint: Point at something to look at it
gazeOn: Looking at the {name}
gazeClear: Look away
lookList: Look at…
lookThings: Things
lookFurniture: Furniture
you: You
robot: Robot
entityName: "{colour} {label}"
wherePerson: with you
whereRobot: with the robot
state.on: "on"
state.off: "off"
state.open: open
state.closed: closed

chat: Conversation
welcomeTitle: Talk to the robot
welcomeBody: Speak or type, as you would to a colleague. Your pointer is your gaze, so rest it on something and say “bring me that”.
suggestions: Things to try
suggestion.1: Bring me the red cup
suggestion.2: Turn on the lamp
suggestion.3: Where is the book?
suggestion.4: What can you do?
# In their place, for a session with cameras.
welcomeBodySight: Speak or type, as you would to a colleague. Your pointer is your gaze, so rest it on something in the picture and ask “what is this?”
suggestionSight.1: What do you see?
suggestionSight.2: Who is here?
suggestionSight.3: What can you do?
textBox: Message to the robot
textPlaceholder: Ask the robot…
textPlaceholderListening: Speak, or type…
send: Send
spoken: Spoken
unheard: Not heard
latest: Latest
saveScenario: Save as a scenario
saveScenarioHint: Download this conversation as a test for "rapport run"
noScenario: There is no conversation to save. A visitor's words are dropped when they leave, unless they agreed to have them kept.

microphone: Microphone
microphoneHint: Turn the microphone on or off (Alt+M)
microphone.refused: The microphone was refused. Allow it for this page in the address bar, then try again.
microphone.missing: No microphone was found. Plug one in and try again, or type.
microphone.busy: The microphone could not be opened. Close whatever else is using it, then try again.
microphone.unplugged: The microphone was unplugged. Turn it on again when you are ready.
microphone.taken: Another page has taken over the microphone.
microphone.disconnected: The microphone was turned off, because the connection was lost.
microphone.unsupported: This browser offers no microphone here. You can still type.

run.waiting: Waiting
run.running: Running
run.succeeded: Done
run.failed: Failed
run.refused: Refused
run.cancelled: Cancelled
runTool: Tool
runArguments: Arguments
runResult: Result
runDuration: Duration
runNone: none
runProgress: Progress

# A card's title. A tool with no line here, or a call that lacks one of its values, shows the tool's name.
the: the {name}
thePerson: you
tool.fetch: Bring {object}
tool.put_back: Put {object} back
tool.find: Find {object}
tool.describe: Say what is known of {object}
tool.holding: Check the gripper
tool.go: Go to {target}
tool.move: Move {direction}
tool.turn: Turn {direction}
tool.pick: Pick up {object}
tool.place: Put down {object}
tool.hand_over: Hand over {object}
tool.operate.on: Switch on {object}
tool.operate.off: Switch off {object}
tool.operate.open: Open {object}
tool.operate.close: Close {object}
tool.look_at: Look at {target}
tool.turn_head: Look {direction}
tool.learn: Learn “{name}”
tool.capture: Take a picture
tool.analyse: Study the picture
tool.scan: Look around
tool.who: See who is here
tool.point: Point at {target}

milliseconds: "{value} ms"
seconds: "{value} s"
timing: Answered in {duration}
timingHint: From the end of your words to the first sound of the reply
via.recall: Recall
via.model: Model
via.reflex: Reflex
stage.pauseMs: Pause
stage.recogniseMs: Recognise
stage.thinkMs: Think
stage.synthesiseMs: Voice
stage.holdMs: Hold

tooManyCalls: Too much is under way. Wait a moment, and try again.
callLost: The connection was lost before the outcome came.
cancel: Cancel

told: What the brain was told
toldRound: Reply {number}
toldPicture: A picture that the brain was shown
told.history: Earlier
told.context: Context
told.turn: Turn
told.results: Results

tabs: View
tab.room: Room
tab.cameras: Cameras
cameras: The cameras
camerasNone: No camera is on
cameraView: The view of the camera {camera}. What it shows is listed under Objects and People.
marks: Show masks and boxes
cameraOwn: "{camera} · this page"
link.connecting: Connecting
link.live: Live
link.lost: Lost
link.closed: Closed

webcamOpen: Open the webcam
webcamClose: Turn it off
webcamDevice: Which webcam
webcamPhase.opening: Opening…
webcamPhase.on: Webcam on
webcamWanted: The robot is waiting for its camera, “{camera}”
webcamOffer: Lend the robot this device's webcam. It stays on until you turn it off or close the page.
webcamAllow: Allow the camera if your browser asks.
webcam.refused: The webcam was refused. Allow it for this page in the address bar, then try again.
webcam.missing: No webcam was found. Plug one in, then try again.
webcam.busy: The webcam could not be read. Close whatever else is using it, then try again.
webcam.unplugged: The webcam was unplugged. Open it again when you are ready.
webcam.disconnected: The webcam was turned off, because the connection was lost.
webcam.unsupported: This browser offers no webcam here. Open the console at 127.0.0.1 or localhost.

objects: Objects
objectsNone: Nothing has been recognised.
gazeTied: Looking at the {name}, or perhaps {rivals}
learn: Teach
learnLabel: A name for the {name}
learnFor: "You are naming: {name}"
learnDone: The robot now knows it as “{name}”.
busy.learn: Taking a good look…
colour.black: black
colour.grey: grey
colour.white: white
colour.red: red
colour.orange: orange
colour.brown: brown
colour.yellow: yellow
colour.green: green
colour.blue: blue
colour.purple: purple
colour.pink: pink

people: People
peopleInView: In view
peopleNone: No face is in view.
peopleNoModel: No face model is loaded, so faces are not looked for.
peopleEnrolled: Enrolled
personUnknown: Unknown
personLooking: Looking at the robot for
radar: The people before the camera {camera}, from above
metres: "{value} m"
enrolOpen: Enrol…
enrolWhom: Enrol {id}
enrolName: The name of {id}
enrolConsent: They agree that the robot keeps their name and their face's measurements on this device, until it is told to forget them.
enrol: Enrol
busy.enrol_person: Ask them to face the camera…
enrolDone: Enrolled.
enrolAlike: Enrolled, but this face also matches {others}, and a face that fits two people gets no name. If they are one person, forget one of the names.
forgetOpen: Forget…
forgetWhom: Forget {name}
forgetQuestion: Delete everything about {name}? This cannot be undone.
forget: Forget for good
busy.forget_person: Forgetting…
forgetDone: Forgotten.

tracker: "Eye tracker: {tracker}"
trackerKind.glasses3: Glasses 3
trackerKind.neon: Neon
trackerKind.recording: Recording
trackerFigure.rate: Rate
trackerFigure.loss: Data loss
trackerFigure.accuracy: Accuracy
trackerFigure.precision: Precision
trackerFigure.offset: Clock offset
trackerLocated: Located in the room by {via}, to about {value} cm.
trackerVia.markers: markers
trackerVia.mocap: motion capture
trackerVia.camera: a shared camera
trackerUnlocated: Not located in the room.
trackerDoubt.noMarkers: No listed marker is in view.
trackerDoubt.fewMarkers: It needs more, larger or nearer markers.
trackerDoubt.markersDisagree: The markers are not where the settings say. Measure them again.
trackerDoubt.mocapLost: Motion capture has lost the glasses, or repeats one pose.
unmeasured: –
hertz: "{value} Hz"
percent: "{value}%"
degrees: "{value}°"
hours: "{value} h"
trackerCalibrate: Calibrate
busy.tracker_calibrate: Ask the wearer to look at the centre of the card…
trackerCalibrated: Calibrated.
trackerCheck: Check…
trackerCorrect: Correct the gaze by the next check
trackerAim: Ask the wearer to keep looking at one spot, and click that spot in their view.
busy.tracker_check: Measuring…
trackerChecked: Checked.
trackerRecord.start: Record
trackerRecord.stop: Stop recording
busy.tracker_record: Asking the tracker…
trackerRecorded.start: The tracker is recording.
trackerRecorded.stop: The recording has ended.

# Whom it listens to
ignored: Not answered
listening.muted: The robot hears no microphone.
listening.named: It answers when you say its name.
listening.lookedAt: It answers when you look at its camera.
unmute: Unmute
talkHold: Hold to talk
talkNoMicrophone: The microphone is not on yet
talkRelease: Let go when you have finished
speakerRefused: The browser would not use that speaker. Choose another.
brainFallback: local, until the usual one can be reached

# Settings
settings: Settings
settingsClose: Close the settings
settings.note: Changes apply at once, and keep the chat.
settings.busy: Applying. A model may take a while to load.
settings.done: Applied.
settingDefault: Default
settingNotNumber: '"{text}" is not a number.'
section.brain: Brain
section.voice: Voice
section.listening: Listening
section.tools: Tools
section.privacy: Privacy
setting.kind: Kind
settingHint.kind: Others appear here once their key, server or script is configured.
choice.kind.text: Reads text
choice.kind.code: Writes code
choice.kind.speech: Speech to speech
choice.kind.script: Follows a script
setting.provider: Provider
choice.provider.openai: OpenAI
choice.provider.azure: Azure OpenAI
choice.provider.xai: xAI
choice.provider.gemini: Gemini
setting.model: Model
setting.modelVoice: The model's voice
setting.input: It is given
choice.input.audio: Your voice
choice.input.text: A transcript
setting.turnsBy: A turn is ended by
choice.turnsBy.rapport: Rapport
choice.turnsBy.silence: The provider, after a silence
choice.turnsBy.meaning: The provider, by meaning
setting.turnsSilence: The provider's silence, in ms
setting.persona: Prompt
settingHint.persona: Who the robot is, and how it talks. Empty it to get the usual one back.
setting.recall: Recall
settingHint.recall: Answers familiar requests without the model.
setting.language: Language
settingHint.language: The robot goes on understanding those that it had. This page keeps its own.
setting.voice: Voice
setting.speed: Speed
settingHint.speed: From 0.5 to 2.
setting.muted: Mute
settingHint.muted: No microphone is heard, not even for "stop".
setting.to: Listens to
choice.to.engaged: Whoever is talking to it
choice.to.everyone: Everyone
choice.to.pushToTalk: Whoever holds the talk button
choice.to.named: Whoever says its name
choice.to.lookedAt: Whoever looks at it
setting.names: Its names
settingHint.names: With commas between.
setting.microphone: This page's microphone
settingHint.microphone: The list fills once the microphone has been on.
setting.speaker: This page's speaker
setting.duplex: Talking over it
choice.duplex.auto: If the robot can take it
choice.duplex.full: Allowed
choice.duplex.half: Only by tap or touch
setting.source: Recogniser
choice.source.local: On this machine
choice.source.server: On the server
setting.understoodMs: Silence after a familiar request, in ms
setting.endOfTurnMs: Silence after a finished sentence, in ms
setting.unfinishedMs: Silence after an unfinished one, in ms
setting.confirmBelow: Asks before it moves below this confidence
settingHint.confirmBelow: From 0, which never asks, to 1.
privacy.audio: Your voice
privacy.words: What is said
privacy.scene: Things, people and your gaze
privacy.pictures: Pictures
privacyNone: Nothing that is said or seen leaves this machine.
privacySome: Some of this session leaves this machine.
privacyGoes: Sent to {hosts}
privacyHeld: Held back from {hosts}
privacyStays: Stays on this machine
privacyNote: With a switch off, a local part takes over or the model goes without. A tool's answer still goes to the model that called it. Models are downloaded from Hugging Face.
settingMost: "{name} can be at most {limit}."
settingLeast: "{name} must be at least {limit}."
settingAbove: "{name} must be more than {limit}."
settingMostLetters: "{name} can have at most {limit} characters."
settingInvalid: "{name} cannot be set to that."
section.changed: Changed
difference.none: Every setting is as the configuration file and the persona have it.
difference.some: These differ from the configuration file and the persona, and are kept for the next start.
difference.saved: "In the file: {original}"
difference.passing: "In the file: {original}. Only until Rapport stops, since a saved setting never lets more leave this machine."
difference.skipped: Saved, but it could not be used at this start.
difference.back: Go back
difference.tool: The tool {name}
difference.on: "On"
difference.off: "Off"
setting.modelSource: The model runs
settingHint.modelSource: A server appears here once brain.server in the configuration file names one.
choice.modelSource.local: On this machine
choice.modelSource.server: On the server
tab.setUp: Set-up
tab.knowledge: Knowledge
tool.look_up: Look it up
sources: Sources
sourcePage: page {page}
setUp.who: Who it is
setUp.knows: What it knows
setUp.sounds: How it sounds
setUp.does: What it thinks with, and may do
setUp.personas: Saved personas
setUp.drop: Drop documents here, or choose them
setUp.kinds: Word, PDF, web pages, text and tables, up to {most} MB each
setUp.adding: Adding {name}…
setUp.notAdded: “{name}” was not added. Drop it again.
setUp.renamed: “{given}” was added as “{name}”. If it replaces an older document, delete that one.
setUp.wrongKind: "“{name}” is not a kind of document that can be read. Save it as one of these: {kinds}"
setUp.tooLarge: “{name}” is larger than {most} MB. Split it, or save it without its pictures.
setUp.removeAsk: Delete “{name}” from this persona? This cannot be undone.
setUp.question: Try a question
setUp.ask: Ask
setUp.asking: Looking…
setUp.noAnswer: The documents do not say.
setUp.hear: Hear it
setUp.sample: Hello, and welcome. How can I help you?
setUp.tools: "Tools: {on} of {all} are on"
setUp.toolbox: Social tools
setUp.toolboxHint: Greetings, gestures, games and rules. Switching them saves the persona.
setUp.name: Name
setUp.usualName: My host
setUp.save: Save persona
setUp.saveCopy: Save as a copy
setUp.unsaved: Your changes are in use. Save to make them part of the persona.
setUp.restarting: The robot is starting afresh. This takes a moment.
setUp.switched: Switched.
setUp.none: No saved persona
setUp.noneHint: The robot as it was configured
setUp.use: Use
setUp.useOf: "Use: {name}"
setUp.used: In use
setUp.deleteAsk: Delete the persona “{name}” and its documents? This cannot be undone.
setUp.inUse: That persona is in use. Switch to another first.
setUp.otherPersona: Another persona is in use now. Reload the page, and try again.
setUp.noKnowledge: This robot cannot read documents.
setUp.recording: The persona cannot change during a recording. Start Rapport without --record.
knowledge.documents: Documents
knowledge.sentences: "Sentences: {sentences}"
knowledge.indexing: "Reading the documents: {percent}%"
knowledge.gaps: Questions that it could not answer
knowledge.noGaps: None so far.
knowledge.noPersona: To add documents and answers here, save a persona under Set-up.
knowledge.askedOnce: Asked once
knowledge.asked: Asked {count} times
knowledge.dismiss: "Dismiss: {question}"
knowledge.dismissed: Dismissed.
knowledge.answerTo: "Answer to: {question}"
knowledge.answerHint: The answer, as a whole sentence
knowledge.addAnswer: Add
knowledge.answered: The answer is now in answers.md.

tab.task: Task
task: The shared task
welcomeBodyTask: You and the robot share a task. Ask for it, do your part, and change your mind when you like.
section.team: Teamwork
setting.intent: It tells its next step by
choice.intent.both: Speech and overlay
choice.intent.speech: Speech
choice.intent.overlay: Overlay
choice.intent.none: Nothing
setting.gate: Speak only of what is new
settingHint.gate: A new step, a doubt, or a long wait for you.
setting.unsureBelow: Says that it is unsure below
setting.patienceMs: Reminds you after, in ms
tableHint: Click a thing to pick it up, then a place to put it down.
workbenchView: The robot's two arms and head at the table
workbenchNoWebgl: This browser cannot draw the arms, since it has no WebGL.
disturbNext: Disturb the next pick
disturb.moved: Moved
disturb.slippery: Slippery
disturb.hidden: Hidden
disturb.unfamiliar: Unfamiliar
uncertainty.entropy: Entropy {value}
uncertainty.overlap: Disagreement {value}
uncertaintyLimit: threshold {value}
armGoOn: "Yes"
armLeave: "No"
stepUncalibrated: Confidence unknown
tableTake: Pick up {name}
tablePut: Put it down on {name}
tableUse: "{action} {name}"
kitchen: The kitchen. Move with the arrow keys, and use what you face with the space bar.
kitchenHint: Click the kitchen. Arrow keys move you, and space uses what you face.
kitchenScore: Score {score}
key.up: Up
key.down: Down
key.left: Left
key.right: Right
key.interact: Use
plan: The plan
planNone: No plan yet. Ask for the task.
planStatus.planning: Planning
planStatus.running: Under way
planStatus.paused: Stopped
planStatus.stuck: Stuck
planStatus.done: Done
planStatus.dropped: Given up
planBy.model: Planned by the model, and checked by search
planBy.search: Planned by search
planPicture: What the planner saw
planFault: "The model's plan was not used: {fault}."
planWhy.taken: Changed because you took a step.
planWhy.failure: Changed because a step failed.
planWhy.surprise: Changed because things were not as expected.
planWhy.rejected: Changed because you said that it was the wrong one.
planWhy.redirect: Changed because you asked for something else.
planWhy.idle: Changed because you seemed busy.
planWhy.roles: Changed because the roles were switched.
stepStatus.waiting: Later
stepStatus.ready: Next
stepStatus.running: Now
stepStatus.done: Done
stepJoint: Together
stepProgress: Progress
stepConfidence: "{value}% sure"
stepRight: Right
stepWrong: Wrong
stepReady: Ready
stepDone: Done
overlayOpen: Projector
overlay: What the robot is about to do
overlayHelp: Drag each numbered point onto that corner of the workspace, or move it with the arrow keys. Press C to come back here.
overlayCorner: "Corner {number}, at {x} m and {y} m"
overlayDone: Done
overlayReset: Reset
overlayCrossed: The points must go round the workspace in order.
overlayNoArea: "This robot has no simulated workspace. Add its corners to the address, in metres, as in /overlay?area=0,0,1.2,0.8"

body.battery: battery {percent}%
body.flapOpen: flap open
body.hot: "hot: {joints}"
display.close: Close
display.clear: Clear
display.canvas: Draw here

phone.invitation: This device will be the robot's face. Its camera and microphone go to the computer that showed you the code.
phone.noToken: Scan the code that Rapport shows, or open the whole address that it prints.
phone.start: Start
phone.touch: Touch the robot
phone.microphone: Microphone
app.about: This device will be the robot. What it hears, and the pictures that it takes, go to the provider. Your key stays on this device.
app.provider: Provider
app.key: Key
app.more: More
app.url: Address
app.model: Model
app.voice: Voice
app.language: Language
app.persona: Persona
app.forget: Forget the key and settings
app.stop: End the conversation

tab.map: Map
tab.memory: Memory
tab.rules: Rules
edit: Edit {name}
delete: Delete {name}
save: Save
cancelEdit: Cancel
saved: Saved.
deleted: Deleted.
answerYes: "Yes"
answerNo: "No"
deleteNow: Delete
deleteAsk: Delete “{name}”? You can undo this.
deleteAskSaid: Delete “{name}”, and every turn of the conversation that repeats it? You can undo this.
deleteAskPlace: Delete the place “{name}”? Routines and rules that go there will fail. You can undo this.
deleteAskMap: Delete the map “{name}”? It can then no longer be loaded to reach its places. You can undo this.
deleteAskProfile: Delete this person's secret word and consent? You can undo this.
editNote: Saving replaces the old words. You can undo this.
editNoteSaid: Saving replaces the old words, and deletes every turn that repeats them. You can undo this.
editNotePlace: Saving renames the place. Routines and rules still go there.
undo.title: Recent changes
undo.button: Undo
undo.done: Undone.
undo.deleted: Deleted “{text}”
undo.deletedMany: Deleted “{text}” and {more} more
undo.changed: Changed “{text}”
undo.replaced: Changed “{text}” to “{became}”
export: Export
memory.people: People
memory.objects: Things
memory.space: Places
memory.tools: Plans and routines
memory.search: Search by meaning
memory.none: Nothing is remembered here.
memory.nobody: no name
memory.newer: Newer
memory.older: Older
memory.erase: Delete all of “{group}”
memory.eraseSure: Delete all of “{group}”, for everybody, also what is not listed here? You can undo this.
memory.erased: Deleted {erased}.
kind.profile: Secret word and consent
kind.fact: Asked to remember
kind.talk: Conversation
kind.object: Last seen
kind.place: Place
kind.map: Map
kind.plan: Learned plan
kind.scheduled: Scheduled
kind.routine: Routine
kind.sequence: Sequence of requests
map.picture: The map, with the robot and its saved places
map.none: There is no map yet.
map.name: A name for where the robot stands
map.save: Save this place
map.moveAsk: “{name}” is saved already. Move it to where the robot stands now? You can undo this.
map.move: Move it here
map.make: Make a map
map.made: The map is done.
map.go: Go
map.goTo: Go to {name}
map.load: Load its map
map.loadOf: Load its map for {name}
map.arrived: Arrived at {name}.
map.elsewhere: On another map
busy.places: One moment…
busy.go: On the way…
busy.make_map: Mapping…
rules.add: New rule
rules.import: Import
rules.imported: Imported {count}.
rules.deleteAsk: Delete the rule “{name}”? You can undo this until Rapport is stopped.
rules.replaceAsk: "This file replaces rules of the same name: {names}. You can undo this until Rapport is stopped."
rules.replace: Replace
rules.up: Move {name} up
rules.skipped: "Skipped: {reason}"
rules.recent: Recent triggers
rules.noneFired: No rule has fired yet.
rule.name: Name
rule.event: When
rule.conditions: Only if
rule.field: Field
rule.op: Test
rule.value: Value
rule.addCondition: Add a condition
rule.dwellMs: For at least (s)
rule.cooldownMs: Rest for each person (s)
rule.action: Then
rule.template: Text, with fields in braces
rule.line: What a small model says instead
rule.tool: Tool
rule.args: Arguments, as JSON
rule.badArgs: This is not JSON.
event.present: Somebody is in view
event.recognised: Somebody is recognised
event.looking: Somebody looks at the robot
event.lookedAway: Somebody looks away
event.near: Somebody is within 3 m
event.close: Somebody is within 1.5 m
event.left: Somebody leaves
event.touch.felt: The robot is touched
event.turn.committed: Somebody says something
event.gaze.searched: Somebody looks around for something
event.base.blocked: Something is in the robot's way
event.run.ended: A tool has finished
event.help.called: Somebody calls for help
event.encounter.ended: A visit ends
event.event.received: The robot's own software sends an event
op.is: is
op.isNot: is not
op.contains: contains
op.above: is above
op.below: is below
action.append: Reply once it is quiet
action.interrupt: Interrupt and reply
action.silent: Tell the brain silently
action.say: Say the text
action.call: Call a tool

locked.title: This page needs its token
locked.where: Open the whole address that Rapport printed in the terminal when it started. It has “/token/” in it.
locked.participant: This browser is set up for the participant. The other pages open at the operator's address, which Rapport printed when it started.
