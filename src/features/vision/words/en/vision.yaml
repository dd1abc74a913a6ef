# The words for what a camera sees. `{name}` marks where a value goes.

# What a colour is called in a caption, and then other names by which it may be asked for.
colours:
  black: [black]
  grey: [grey, gray, silver]
  white: [white]
  red: [red]
  orange: [orange]
  brown: [brown, beige]
  yellow: [yellow, gold]
  green: [green]
  blue: [blue]
  purple: [purple, violet]
  pink: [pink]

# A detector's label is its own name, and `many` below makes its plural. These are the exceptions.
names:
  person: [person, people]
  bench: [bench, benches]
  bus: [bus, buses]
  couch: [couch, couches]
  knife: [knife, knives]
  mouse: [mouse, mice]
  sandwich: [sandwich, sandwiches]
  scissors: [pair of scissors, pairs of scissors]
  sheep: [sheep, sheep]
  skis: [pair of skis, pairs of skis]
  toothbrush: [toothbrush, toothbrushes]
  tv: [TV, TVs]
  wine glass: [wine glass, wine glasses]
  broccoli: [piece of broccoli, pieces of broccoli]

# A search matches names to labels by meaning. These are names for a label that the embedder misses.
otherNames:
  person: [man, men, woman, women, child, children, boy, girl, someone, somebody, anyone, anybody]
  tv: [screen, monitor, display, television]
  dining table: [desk, table]
  potted plant: [plant]
  couch: [sofa]
  remote: [remote control]
  cell phone: [phone]
  refrigerator: [fridge]
  oven: [stove]
  microwave: [microwave oven]
  bicycle: [bike]
  toilet: [loo, lavatory]
  cup: [glass]
  wine glass: [glass]
  apple: [fruit]
  banana: [fruit]
  orange: [fruit]

# A search ignores these.
articles: [a, an, the, my, your, our, some]

# Labels that a caption never gives a colour.
colourless: [person, orange]

# Two of a kind, three, and so on. The last stands for any more.
counts: [two, three, four, five, six, many]

# A phrase that starts with one of these takes `oneBeforeVowel`.
vowels: [a, e, i, o, u]

# What shows the kind of a question about the view. One with any word that is neither here nor a label is left to
# the vision-language model, since that word may narrow it.
cues:
  count: [how many, number of, count]
  colour: [colour, color, colours, colors, shade]
  presence:
    [there, see, seeing, any, spot, notice, make out, visible, present, in view, in sight, show, contain]
  obstacle:
    [in the way, in your way, blocking, blocking you, blocking the way, blocking your way, blocks the way]
  left: [left, on the left, on your left, leftmost]
  right: [right, on the right, on your right, rightmost]
  above: [above, higher, upper]
  below: [below, lower, under, beneath, underneath]
  what: [what, what's, which, where]
  pointing: [this, that, it, these, those, over there, am i looking at, i'm looking at, i am looking at]
  or: [or]
  somebody: [someone, somebody, anyone, anybody]
  definite: [the]
  indefinite: [a, an, some]
  # These narrow nothing, but a turn that has one may not be about the view, so the brain decides on it.
  light:
    [
      have,
      has,
      got,
      i,
      we,
      we've,
      you're,
      you've,
      it's,
      there's,
      be,
      will,
      might,
      think,
      reckon,
      guess,
      check,
      look,
      looks,
      looking,
      like,
      appear,
      appears,
      seem,
      seems,
      stand,
      stands,
      standing,
      sit,
      sits,
      sitting,
      lie,
      lies,
      lying,
      located,
      placed,
      positioned,
      showing,
      showing up,
      happen,
      by any chance,
      so,
      just,
      then,
      actually,
      at all,
      in all,
      about,
      nearby,
      your,
      on your camera,
      for me,
      thanks,
    ]
  # These change nothing.
  plain:
    [
      is,
      are,
      do,
      does,
      can,
      could,
      would,
      you,
      me,
      tell,
      say,
      know,
      please,
      if,
      whether,
      of,
      to,
      than,
      from,
      side,
      further,
      farther,
      more,
      exactly,
      altogether,
      in total,
      here,
      in here,
      anywhere,
      somewhere,
      around,
      now,
      right now,
      at the moment,
      currently,
      thing,
      object,
      called,
      in front of you,
      picture,
      image,
      photo,
      scene,
      camera,
      in the picture,
      in this picture,
      in the image,
      in this image,
      in the photo,
      in this photo,
      in the scene,
      in the room,
      in this room,
      in your view,
      on camera,
    ]

# With no question mark, a question begins with one of these.
openings: [is, are, do, does, can, could, what, what's, which, how, tell me, count]

# "Is the oven open?" is a question about the view while an oven is in it.
states: ["on", "off", open, closed, shut, empty, full]

# An answer's twin, with `.unsure`, is said when the models doubt or disagree.
phrases:
  and: and
  one: "a {thing}"
  oneBeforeVowel: "an {thing}"
  many: "{thing}s"
  counted: "{count} {things}"
  coloured: "{colour} {thing}"
  scene: "{things}."
  resting: "The {thing} is on the {support}."
  nothing: Nothing that I recognise.
  the: the {thing}
  suspected: There may be {things}.
  besides: I also see {things}.
  detected: I see {things}.
  "yes": Yes.
  yes.unsure: I think so, yes.
  "no": No.
  no.unsure: No, I don't think so.
  present: Yes, I can see {thing}.
  present.unsure: Yes, I think there's {thing}, but I'm not sure.
  absent: No, I can't see {thing}.
  absent.unsure: No, I don't think there's {thing}, but I'm not sure.
  unseen: I can't see {thing}.
  unseen.unsure: I don't think I can see {thing}.
  none: I can see no {things}.
  none.unsure: I think there are no {things}, but I'm not sure.
  single: Just one. I can see {thing}.
  single.unsure: Just one, I think. I can see {thing}.
  count: I count {count} {things}.
  count.unsure: I count {count} {things}, but I'm not sure.
  number: I count {count}, but I'm not sure.
  colour: "{thing} is {colour}."
  colour.unsure: I think {thing} is {colour}.
  itsColour: It's {colour}.
  itsColour.unsure: I think it's {colour}.
  relation: "{thing} is {side}."
  relation.unsure: I think {thing} is {side}.
  left: to the left of {other}
  right: to the right of {other}
  left.ofView: on my left
  right.ofView: on my right
  above: above {other}
  below: below {other}
  identity: That's {thing}.
  identity.unsure: I think that's {thing}.
  obstacle: There's {thing} in the way.
  obstacle.unsure: I think there's {thing} in the way.
  either: "{thing}, or perhaps {other}"
  taught: That's what you taught me as {name}.
  unnamed: I can't make out what that is.
  written: "{sentence}"
  written.unsure: I may be wrong. {sentence}
  notSeen: I can't make that out.
  unanswered: I can't tell from the picture.
  noModel: I can't tell, since my model for questions about pictures isn't available.
  # For other languages, since the vision-language model knows only English.
  inEnglish: what is called {name} in English
  onlyInEnglish: I can answer such questions about pictures only in English.
