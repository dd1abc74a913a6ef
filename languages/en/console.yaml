# Every word on the console. {name} marks where a value goes.
language: en
title: Rapport
brain: "Brain: {brain}"
skipToChat: Skip to the text box
dismiss: Dismiss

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
textBox: Message to the robot
textPlaceholder: Ask the robot…
textPlaceholderListening: Speak, or type…
send: Send
spoken: Spoken
unheard: Not heard
latest: Latest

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
