# A {step} and an {aim} come from the task file. In German, word them in the infinitive: "das Etikett prüfen".

begin: In Ordnung.
will: Ich werde {step}.
together: Lass uns zusammen {step}. Sag ja, wenn du bereit bist.
please: Bitte {step}.
isRight: Bitte {step}. Stimmt es?
isItRight: Stimmt {object}?
checkPassed: Soll ich festhalten, dass du {object:acc} geprüft hast und alles stimmt?
checkFailed: Dann ist die Prüfung nicht bestanden.
brokeDown: Bei meinem Schritt ist etwas schiefgegangen.
again: Und noch einmal.
reminder: "Ich warte auf dich: bitte {step}."
unsure: Ich bin nicht sicher, ob {object} stimmt. Kannst du nachsehen?
check: "{object}: {constraint}"
put: "{object} ablegen, Ziel: {target}"
switching: "Dann also {object}."
failed: "{reason}"
gaveUp: Ich habe es mehrmals versucht. Sag „mach weiter“, wenn es behoben ist.
stuck: "Ich sehe keinen Weg zum Ziel: {aim}."
finished: Das ist erledigt.

noJob: Wir arbeiten gerade an keiner Aufgabe.
choose: "Sag mir, was du möchtest: {options}."
unfit: "{object} gehört nicht zu dieser Aufgabe."
twice: "{object} kam zweimal vor."
nothingAwaited: Darauf habe ich nicht gewartet.
beyond.robot: Diesen Teil kann ich nicht. Dafür brauche ich dich.
beyond.human: Da kommst du nicht hin, also bleibt es bei mir.
shared.robot: Das übernehme ich.
shared.human: Dann ist das deine Aufgabe.
swapped: Wir tauschen die Rollen.
resume: Ich mache weiter.
abandon: Ich gebe die Aufgabe auf.

improvised.on: "{target} einschalten"
improvised.off: "{target} ausschalten"
improvised.open: "{target} öffnen"
improvised.close: "{target} schließen"
improvised.robot: "Ich würde {steps}."
improvised.human: "Du würdest {steps}."
improvised.agreed: Einverstanden?
and: und
improvised.none: Ich sehe nicht, wie das mit den Dingen hier gehen soll.
improvised.unable: Ohne Sprachmodell kann ich keine Pläne machen.

doing.step: "Mein Schritt ist: {step}."
doing.waiting: "Ich warte auf dich: bitte {step}."
doing.nothing: Im Moment nichts.
doing.operator: Etwas, das mir außerhalb dieses Gesprächs aufgetragen wurde.
next.later: "Noch nichts. Dein nächster Schritt wird sein: {step}."
next.nothing: Im Moment nichts.
status.planning: Ich überlege, wie wir {aim}.
status.paused: Wir wollten {aim}, und ich habe angehalten. Sag „mach weiter“.
status.stuck: "Ich sehe keinen Weg zum Ziel: {aim}."
why.asked: Du hast gesagt „{words}“
why.aim: Wir wollen {aim}.
why.progress: Alles läuft nach Plan.
why.taken: Ich habe den Plan geändert, weil du einen Schritt übernommen hast.
why.failure: Ich habe den Plan geändert, weil mir ein Schritt misslungen ist.
why.surprise: Ich habe den Plan geändert, weil etwas anders war als erwartet.
why.rejected: Ich habe den Plan geändert, weil du gesagt hast, dass es das Falsche war.
why.redirect: Ich habe den Plan geändert, weil du etwas anderes wolltest.
why.idle: Ich habe deinen Schritt übernommen, weil du beschäftigt schienst.
why.roles: Ich habe den Plan geändert, weil du die Arbeit anders verteilt hast.

offer.goal: Soll ich das als „{goal}“ verstehen?
offer.routine: Um diese Zeit sagst du oft „{request}“. Soll ich?
offer.declined: In Ordnung.
offer.rule: >-
  Wenn die Person um nichts gebeten hat, ihre Worte aber eine Aufgabe nahelegen, die die Werkzeuge erledigen könnten,
  beginne deine Antwort mit [TASK], dann die Aufgabe als kurzer Befehl, dann |, dann deine Worte.

context: "Gemeinsame Aufgabe ({status}): {aim}. Offene Schritte: {steps}"
menu.rules: >-
  A speaker and a robot share a job. Say what the speaker's words mean. "speaker takes X": they will do that step or thing
  themselves. "robot takes X": they want the robot to do it. "trade places": they exchange their roles. "change X to Y": they want another item.
  "asks doing", "asks why" or "asks next": a question about the work. "quit": they give up the whole job. "resume".
  "done": they have finished a step. "chat": a remark that changes nothing. "other": anything else.
menu.situation: "Job: {aim}. Steps: {steps}"
menu.samples: |-
  Job: pack the jar. Steps: bring (bring the jar to the mat), wrap (wrap the jar), sign (sign the card), pack (put the jar in the crate)
  "das Einwickeln übernehme ich"
  > speaker takes wrap.

  "bringst du das Glas her?"
  > robot takes jar.

  "die Kiste ist schon weit gereist"
  > chat.

  "hm, eine Teekanne wäre besser als das Glas"
  > change jar to teapot.

  "was machst du denn so lange?"
  > asks doing.

  "lass die Karte, die gehört mir"
  > speaker takes card.

  "mach du meinen Teil und ich deinen"
  > trade places.

  "ist fertig eingepackt"
  > done.

  "vergiss es, das Paket wird nicht mehr gebraucht"
  > quit.

  "das Einräumen in die Kiste ist deine Sache"
  > robot takes pack.

  "früher habe ich Teekannen gesammelt"
  > chat.

  "was brauchst du von mir?"
  > asks next.

  "bleib da, in die Kiste lege ich sie selbst"
  > speaker takes pack.

  "wie spät ist es?"
  > other.

  "mein Fehler, auf dem Zettel steht Uhr"
  > change jar to clock.

  "wozu warst du am Schreibtisch?"
  > asks why.

  "kümmere du dich um die Karte"
  > robot takes card.

  "drehen wir es um, meine Arbeit langweilt mich"
  > trade places.

  "Geschenkpapier reißt mir immer"
  > chat.

  "ich bin näher dran, das Glas trage ich"
  > speaker takes jar.

  "nein, das ist das falsche"
  > other.

  "wir lassen das heute alles"
  > quit.

  "gut, zurück an die Arbeit"
  > resume.

  Job: pack the jar. Steps: bring (bring the jar to the mat), wrap (wrap the jar), sign (sign the card), pack (put the jar in the crate)
  "du bist ja flink"
  > chat.
pairGoal: "Ziel: {aim}. Zustand:"
planner.persona: >-
  Du planst die Arbeit eines Roboters und eines Menschen an einer gemeinsamen Aufgabe. Antworte nur mit dem Plan, ein
  Schritt pro Zeile, in der Form: role verb object source target. Die Rolle ist robot, human oder joint. Beschäftige
  beide, wo die Schritte es erlauben.
planner.request: |-
  Ziel: {aim}
  Zustand: {state}
  Erledigtes und Rückschläge: {progress}
  Zuversicht des Roboters: {confidence}
  Mögliche Schritte, jeweils nach denen, die sie ausführen können:
  {steps}
planner.doubted: >-
  Der Roboter hat angehalten bei: {step}. Schreib zuerst "arm fine", wenn er es noch einmal versuchen soll, oder
  "arm failing", wenn der Mensch diesen Schritt tun soll.
planner.picture: der Arbeitsplatz
planner.wanted: "wanted: {facts}"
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
  Du planst eine Arbeit. Sag für jedes Ding, was für das Ziel damit geschehen muss. Lass alles, worum es nicht geht.
improvised.sample.1: |-
  places: bench, crate, hook, floor
  goal: das Werkzeug wegräumen

  mug at bench: leave
  drill at bench: move to crate
  hammer at crate: leave
  boots at floor: leave
  spanner at floor: move to crate
  radio is on: leave
improvised.sample.2: |-
  places: cart, desk, locker, basket, rack
  goal: den Wagen leeren

  towel at cart: move to rack
  pen at desk: leave
  wrapper at cart: move to basket
  folder at locker: leave
  coat at rack: leave
  fan is off: leave
  locker is closed: leave
improvised.sample.3: |-
  places: bed, chair, wardrobe, sill
  goal: das Bett für die Nacht herrichten

  bag at bed: move to chair
  sheet at bed: leave
  vase at sill: leave
  pillow at wardrobe: move to bed
  comb at chair: leave
  light is on: switch_off
planner.late: er kam zu spät
planner.empty: er hatte keine Schritte
planner.unknown: „{step}“ ist kein Schritt dieser Aufgabe
planner.unable: „{step}“ kann nicht, wer es bekommen hat
planner.tooSoon: „{step}“ war an dieser Stelle nicht möglich
planner.short: er erreichte das Ziel nicht
kitchen.noStation: Diese Station gibt es nicht.
kitchen.blocked: Ich komme nicht durch. Gehst du bitte zur Seite?
kitchen.handsFull: Ich habe die Hände voll.
kitchen.gone: Es ist nicht mehr da.
kitchen.refused: Das geht dort nicht.
kitchen.onion-box: Zwiebelkiste
kitchen.tomato-box: Tomatenkiste
kitchen.dish-rack: Tellerregal
kitchen.pot: Topf
kitchen.hatch: Ausgabe
kitchen.counter: Ablage
kitchen.onionSoup: Zwiebelsuppe
kitchen.tomatoSoup: Tomatensuppe
kitchen.mixedSoup: Gemüsesuppe
kitchen.onionSoupOf: "{onions}-Zwiebel-Suppe"
kitchen.tomatoSoupOf: "{tomatoes}-Tomaten-Suppe"
kitchen.mixedSoupOf: "{onions}-Zwiebel-{tomatoes}-Tomaten-Suppe"

partner.the: "{object}"
partner.right: "{object} stimmt."
partner.yes: "Ja."
partner.wrong: "{object} ist falsch."
partner.redirect.1: Stopp, nimm {object} statt {old}.
partner.redirect.2: Tausche {old} gegen {object}.
partner.redirect.3: Warte, ich brauche {object} statt {old}.
