# What the robot says about what it sees. `{name}` marks where a value goes.
and: and
more: "{count} more"

# Pictures
inView: I can see {things}.
nothingInView: I can't see anything that I know.
noCamera: I have no camera to look with.
noPicture: My camera isn't sending me any pictures.
noSuchPicture: I have no picture called {label}.
scan.left: "To my left: {account}"
scan.right: "To my right: {account}"
scan.ahead: "Ahead: {account}"

# Searching
spotted: Yes. {fact}
searchLoading: I'm still loading what I need to look for {object}. Ask me again in a minute.
notInView: I can't see {object}.
notFound: I looked round, but I couldn't see {object}.

# "This one?"
"yes": Yes, that's {object}.
"no": No, that's {object}.
itIs: It's {object}.
thatIs: That's {object}.

# How things look
is: "{object} is {traits}."
colourQuestion: What colour is {object}?
looks: "{object} looks {traits}."
unseen.colour: I don't know the colour of {object}.
unseen.size: I haven't seen {object} through a camera, so I don't know its size.
unseen.shape: I haven't seen {object} through a camera, so I don't know its shape.
unseen.looks: I don't know what {object} looks like.
bigger: From here, {bigger} looks bigger than {smaller}.
sameSize: From here they look about the same size.
incomparable: I would have to see both with one camera to tell.

# Teaching
learnAsk: Shall I learn to call {object} the {name}?
learnShownAsk: Shall I learn to call what you're showing me the {name}?
unlearnAsk: Shall I forget the thing that I was taught as {name}?
learned: All right, I'll know that as the {name}.
nothingShown: I can't make out what you're showing me. Hold it up in the middle of my view.
nothingLookedAt: Look at it as you tell me its name.
unlearned: I've forgotten the {name}.
neverLearned: Nobody has taught me a {name}.
