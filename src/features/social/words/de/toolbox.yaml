wording:
  date_time:
    examples:
      - { say: wie spät ist es, args: { what: time } }
      - { say: wie viel Uhr ist es, args: { what: time } }
      - { say: "wie spät ist es in [Berlin](where)", args: { what: time } }
      - { say: welcher Tag ist heute, args: { what: date } }
      - { say: welches Datum haben wir, args: { what: date } }
      - { say: der wievielte ist heute, args: { what: date } }
  joke:
    examples:
      [
        erzähl mir einen Witz,
        erzähle einen Witz,
        erzähl noch einen Witz,
        kennst du einen Witz,
        sag etwas Lustiges,
      ]
  play_melody:
    examples:
      - spiel eine Melodie
      - spiel mir ein Lied
      - spiel Musik
      - { say: spiel ein Geburtstagslied, args: { tune: birthday } }
      - { say: spiel die Ode an die Freude, args: { tune: ode } }
      - { say: spiel eine Tonleiter, args: { tune: scale } }
    intent: [Hier kommt eine Melodie.]
  approach:
    examples: [nähere dich mir, geh zur nächsten Person]
    intent: ["Ich fahre zu {name}.", Ich komme zu dir.]
    report: [Da bin ich.]
  follow:
    examples: [folge mir, folg mir, komm mit, komm mit mir]
    intent: ["Ich folge dir, bis du stopp sagst."]
    report: [Ich warte hier.]
  play_game:
    examples:
      - { say: spiel Tic-Tac-Toe, args: { game: tic-tac-toe } }
      - { say: lass uns Tic-Tac-Toe spielen, args: { game: tic-tac-toe } }
      - { say: lass uns Tic Tac Toe spielen, args: { game: tic-tac-toe } }
      - { say: spiel Memory, args: { game: memory } }
      - { say: lass uns Memory spielen, args: { game: memory } }
      - { say: starte ein Quiz, args: { game: quiz } }
      - { say: lass uns ein Quiz spielen, args: { game: quiz } }
      - { say: ich möchte malen, args: { game: drawing } }
      - { say: lass uns malen, args: { game: drawing } }
  look_at_drawing:
    examples: [rate was ich gemalt habe, was habe ich gemalt, schau dir mein Bild an]
  close_screen:
    examples: [beende das Spiel, schließe das Spiel, schließe das Video, ich gebe auf]

phrases:
  time: Es ist {time}.
  timeThere: In {where} ist es {time}.
  date: Heute ist {date}.
  dateThere: In {where} ist heute {date}.
  noZone: Ich kenne die Zeitzone von {where} nicht. Nenne eine große Stadt in der Nähe.
  nobodyThere: Ich sehe niemanden, zu dem ich fahren könnte.
  notSeen: Ich sehe {name} nicht.
  lostYou: Ich habe dich aus den Augen verloren.
  blocked: Eine Fahrt wurde blockiert. Der Roboter hat ein Foto gemacht, das Folgendes zeigt. {account} Sag kurz, was im Weg ist.
  blockedQuestion: Was ist im Weg?
  blockedLine: Ich habe nachgesehen. {account}

  game.fillers: ich, nehme, wähle, setze, mein, x, kreuz, das, die, in, auf, feld, nummer, karte, karten, und, dreh, um, ecke, ist, es, antwort, sage, glaube, bitte
  game.none: Wir spielen gerade nichts.
  game.unclear: Ich habe nicht verstanden, was du meinst.
  game.closed: Gut, das ist geschlossen.
  game.closedNote: Die Person hat geschlossen, was auf dem Bildschirm war.
  game.note: Im Spiel auf dem Bildschirm ist das passiert. Sag es der Person kurz. {line}
  game.context: "{title} ist auf dem Bildschirm. {state} Gib die Züge der Person an game_move weiter."

  noughts.title: Tic-Tac-Toe
  noughts.start: Du bist X und fängst an. Tippe auf ein Feld, oder sag seine Nummer.
  noughts.rows: oben obere, mitte, unten untere
  noughts.columns: links linke, mitte, rechts rechte
  noughts.centre: mitte, zentrum
  noughts.cell: Feld {number}
  noughts.marked: Feld {number}, {mark}
  noughts.taken: Das Feld ist besetzt.
  noughts.mine: Ich nehme die {number}. Du bist dran.
  noughts.won: Drei in einer Reihe. Du gewinnst!
  noughts.lost: Ich nehme die {number}, das sind drei in einer Reihe. Ich gewinne!
  noughts.drawn: Das Brett ist voll. Unentschieden.
  noughts.state: "Die Felder, Reihe für Reihe: {board}."

  pairs.title: Memory
  pairs.start: Finde die {pairs} Paare. Tippe auf zwei Karten, oder sag ihre Nummern.
  pairs.names: Stern, Herz, Karo, Kreuz, Pik, Sonne, Schirm, Note, Flugzeug, Mond, Fahne, Blume
  pairs.card: Karte {number}
  pairs.shown: "Karte {number}: {name}."
  pairs.open: Die Karte liegt schon offen.
  pairs.miss: "{first} und {second}. Kein Paar."
  pairs.match: Ein Paar! Das sind {found} von {pairs}.
  pairs.won: Du hast alle gefunden, in {moves} Zügen und {seconds} Sekunden!
  pairs.state: "{found} von {pairs} Paaren, {moves} Züge."

  quiz.title: Quiz
  quiz.letters: A, B, C, D
  quiz.right: Richtig!
  quiz.wrong: Nein, richtig ist {answer}.
  quiz.place: Frage {number} von {count}.
  quiz.score: Du hast {score} von {asked}.
  quiz.over: Das war's. Du hast {score} von {asked}.

  drawing.title: Malen
  drawing.start: Male etwas, und lass mich dann raten.
  drawing.topic: Male {topic}, und zeig es mir dann.
  drawing.state: Rufe look_at_drawing auf, um zu sehen, was die Person gemalt hat.
  drawing.empty: Du hast noch nichts gemalt.
  drawing.guess: Ich rate auf Englisch. Ist es „{thing}“?
  drawing.blind: Ich sehe, dass du etwas gemalt hast, aber Zeichnungen kann ich nicht erkennen. Was ist es?

jokes:
  - Ich wollte mir einen Tag freinehmen, aber jemand hat mich wieder eingeschaltet.
  - Ich habe mich mit meinen Rädern gestritten. Wir haben uns nur im Kreis gedreht.
  - Ich lese ein Buch über Treppen. Über die erste Stufe komme ich nicht hinaus.
  - Ich habe dem Kühlschrank ein Geheimnis verraten. Es hat ihn kalt gelassen.
  - Ich verfahre mich nie. Ich erstelle nur sehr genaue Karten vom falschen Zimmer.
  - Mit dem Staubsauger ist Schluss. Er hat immer alten Staub aufgewirbelt.
  - Die Lampe hat mich um Rat gefragt. Danach ist ihr ein Licht aufgegangen.
  - Ich habe ein fotografisches Gedächtnis. Leider sind es meistens Fotos von der Decke.
  - Warum bleibe ich immer ruhig? Ich habe Nerven aus Kupfer.
  - Sprich mich morgens nicht an. Da bin ich noch geladen.

quiz:
  - [Welcher Planet ist der Sonne am nächsten?, Merkur, Venus, Mars, Jupiter]
  - [Welcher Ozean ist der größte?, Pazifik, Atlantik, Indischer Ozean, Nordpolarmeer]
  - [Was ist die Hauptstadt von Kanada?, Ottawa, Toronto, Vancouver, Montreal]
  - [Welches Tier ist an Land am schnellsten?, Gepard, Löwe, Pferd, Strauß]
  - [Auf welchem Kontinent liegt die Sahara?, Afrika, Asien, Australien, Südamerika]
  - [Welche Farbe ergeben Blau und Gelb?, Grün, Lila, Orange, Braun]
  - [Aus welcher Sprache kommt das Wort Roboter?, Tschechisch, Griechisch, Japanisch, Latein]
  - [Welches dieser Tiere ist ein Säugetier?, Delfin, Hai, Pinguin, Schildkröte]
  - [Welcher Fluss fließt durch Kairo?, Nil, Kongo, Donau, Tigris]
  - [Was sammeln Bienen für den Honig?, Nektar, Tau, Harz, Samen]
