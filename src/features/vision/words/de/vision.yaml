# Nouns, plurals, articles and endings come from the lexicon.
colours:
  black: [schwarz]
  grey: [grau]
  white: [weiß]
  red: [rot]
  orange: [orangefarben]
  brown: [braun]
  yellow: [gelb]
  green: [grün]
  blue: [blau]
  purple: [violett]
  pink: [pink]
names: {}
# English's are kept, and the lexicon translates them.
otherNames: {}
articles:
  [
    der,
    die,
    das,
    den,
    dem,
    ein,
    eine,
    einen,
    mein,
    meine,
    meinen,
    dein,
    deine,
    deinen,
    unser,
    unsere,
    unseren,
  ]
colourless: [person, orange]
counts: [zwei, drei, vier, fünf, sechs, viele]
vowels: []

cues:
  count: [wie viele, wieviele, anzahl, zähl, zähle]
  colour: [farbe, farben]
  presence: [gibt es, siehst, sehen, erkennst, erkennen, da, sichtbar, irgendwo]
  obstacle: [im weg, hindernis]
  left: [links, linke, linken]
  right: [rechts, rechte, rechten]
  above: [über, oberhalb]
  below: [unter, unterhalb]
  what: [was, welche, welcher, welches, wo]
  pointing: [das, dies, dieses, es, das da, das hier]
  or: [oder]
  somebody: [jemand, jemanden]
  definite: [der, die, den, dem]
  indefinite: [ein, eine, einen]
  light: [haben, hast, wir, ich]
  plain:
    [
      ist,
      sind,
      hat,
      steht,
      liegt,
      kannst,
      du,
      dir,
      mir,
      sag,
      sagen,
      bitte,
      ob,
      von,
      vom,
      für,
      als,
      weiter,
      insgesamt,
      hier,
      gerade,
      jetzt,
      ding,
      vor dir,
      zu,
      im bild,
      auf dem bild,
      im raum,
    ]
openings: [ist, sind, gibt, siehst, kannst, steht, liegt, was, welche, wie, wieviele, sag mir, zähl, zähle]
states: []

phrases:
  and: und
  one: "{thing}"
  oneBeforeVowel: "{thing}"
  many: "{thing}"
  counted: "{count} {things}"
  coloured: "{colour} {thing}"
  scene: "{things}."
  resting: "{thing} {thing:ist} auf {support:dat}."
  nothing: Nichts, was ich erkenne.
  the: "{thing}"
  suspected: Vielleicht auch {things}.
  besides: "Außerdem im Bild: {things}."
  detected: "Im Bild: {things}."
  "yes": Ja.
  yes.unsure: Ich glaube, ja.
  "no": Nein.
  no.unsure: Ich glaube nicht.
  present: Ja, da ist {thing}.
  present.unsure: Ja, ich glaube, da ist {thing}, aber sicher bin ich nicht.
  absent: Nein, {thing} ist nicht zu sehen.
  absent.unsure: Nein, ich glaube nicht, dass da {thing} ist, aber sicher bin ich nicht.
  unseen: "{thing} ist nicht zu sehen."
  unseen.unsure: Ich glaube nicht, dass da {thing} ist.
  none: Ich sehe keine {things}.
  none.unsure: Ich sehe keine {things}, bin aber nicht sicher.
  single: Da ist nur {thing}.
  single.unsure: Ich glaube, da ist nur {thing}.
  count: Ich zähle {count} {things}.
  count.unsure: Ich zähle {count} {things}, bin aber nicht sicher.
  number: Ich zähle {count}, bin aber nicht sicher.
  colour: "{thing} {thing:ist} {colour}."
  colour.unsure: Ich glaube, {thing} {thing:ist} {colour}.
  itsColour: Das ist {colour}.
  itsColour.unsure: Ich glaube, das ist {colour}.
  relation: "{thing} {thing:ist} {side}."
  relation.unsure: Ich glaube, {thing} {thing:ist} {side}.
  left: links von {other:dat}
  right: rechts von {other:dat}
  left.ofView: links von mir
  right.ofView: rechts von mir
  above: über {other:dat}
  below: unter {other:dat}
  identity: Das ist {thing}.
  identity.unsure: Ich glaube, das ist {thing}.
  obstacle: Im Weg ist {thing}.
  obstacle.unsure: Ich glaube, im Weg ist {thing}.
  either: "{thing} oder vielleicht {other}"
  taught: Das kenne ich als „{name}“.
  unnamed: Ich erkenne nicht, was das ist.
  written: "{sentence}"
  written.unsure: Ich kann mich irren. {sentence}
  notSeen: Das erkenne ich nicht.
  unanswered: Das kann ich dem Bild nicht entnehmen.
  noModel: Das kann ich nicht sagen, weil mein Modell für Fragen zu Bildern nicht verfügbar ist.
  inEnglish: etwas, das auf Englisch „{name}“ heißt
  onlyInEnglish: Solche Fragen zu Bildern kann ich nur auf Englisch beantworten.
