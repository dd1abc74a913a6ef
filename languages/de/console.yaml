language: de
title: Rapport
brain: "Gehirn: {brain}"
skipToChat: Zum Eingabefeld springen
dismiss: Schließen
notices: Hinweise

status.ready: Bereit
status.listening: Hört zu
status.thinking: Denkt nach
status.speaking: Spricht
status.acting: Handelt
status.error: Fehler
status.halted: Gesperrt
status.connecting: Verbindet
status.lost: Offline
interrupt: Den Roboter unterbrechen
interruptHint: Zum Unterbrechen tippen

halt: Halt
haltKey: Alt H
haltHint: Jede Bewegung sofort anhalten (Alt+H)
haltReason: Von der Konsole aus gesperrt
helpTitle: Jemand braucht Hilfe
haltedTitle: Der Roboter ist gesperrt
haltedBody: Er bewegt sich erst wieder, wenn du ihn freigibst. Die Freigabe setzt nichts fort.
reset: Freigeben
resetEntry: Freigegeben. Der Roboter darf sich wieder bewegen.

disconnectedTitle: Keine Verbindung zum Roboter
disconnectedBody: Die Verbindung wird neu aufgebaut. Bis dahin kann diese Seite ihn nicht anhalten. Prüfe, ob Rapport noch läuft.
rejected: "Der Server hat das nicht angenommen: {reason}"
faultEntry: In {part} ist etwas schiefgegangen

room: Der Raum
roomView: 3D-Ansicht des Raums. Die Pfeiltasten drehen sie, Plus und Minus zoomen, 0 setzt sie zurück.
roomWaiting: Dieser Roboter hat keinen Raum, den er zeigen könnte.
roomUnavailable: Dieser Browser kann den Raum nicht zeichnen, weil WebGL aus ist. Wähle aus der Liste, was du anschaust.
zoomIn: Vergrößern
zoomOut: Verkleinern
resetView: Ansicht zurücksetzen
gazeHint: Zeig auf etwas, um es anzuschauen
gazeOn: "Im Blick: {name}"
gazeClear: Wegschauen
lookList: Anschauen …
lookThings: Dinge
lookFurniture: Möbel
you: Du
robot: Roboter
entityName: "{label} ({colour})"
wherePerson: bei dir
whereRobot: beim Roboter
state.on: an
state.off: aus
state.open: offen
state.closed: geschlossen

chat: Gespräch
welcomeTitle: Sprich mit dem Roboter
welcomeBody: Sprich oder schreib wie mit einem Kollegen. Dein Mauszeiger ist dein Blick. Lass ihn auf etwas ruhen und sag „Bring mir das“.
suggestions: Zum Ausprobieren
suggestion.1: Bring mir die rote Tasse
suggestion.2: Mach die Lampe an
suggestion.3: Wo ist das Buch?
suggestion.4: Was kannst du?
welcomeBodySight: Sprich oder schreib wie mit einem Kollegen. Dein Mauszeiger ist dein Blick. Lass ihn auf etwas im Bild ruhen und frag „Was ist das?“
suggestionSight.1: Was siehst du?
suggestionSight.2: Wer ist hier?
suggestionSight.3: Was kannst du?
textBox: Nachricht an den Roboter
textPlaceholder: Frag den Roboter …
textPlaceholderListening: Sprich oder schreib …
send: Senden
spoken: Gesprochen
unheard: Nicht gehört
latest: Neueste
saveScenario: Als Szenario speichern
saveScenarioHint: Dieses Gespräch als Test für „rapport run“ herunterladen
noScenario: Es gibt kein Gespräch zum Speichern. Die Worte eines Gastes werden verworfen, wenn er geht, außer er hat dem Aufbewahren zugestimmt.

microphone: Mikrofon
microphoneHint: Mikrofon ein- oder ausschalten (Alt+M)
microphone.refused: Das Mikrofon wurde verweigert. Erlaube es in der Adressleiste für diese Seite, und versuch es noch einmal.
microphone.missing: Kein Mikrofon gefunden. Schließ eines an und versuch es noch einmal, oder schreib.
microphone.busy: Das Mikrofon ließ sich nicht öffnen. Schließ, was es sonst benutzt, und versuch es noch einmal.
microphone.unplugged: Das Mikrofon wurde abgezogen. Schalte es wieder ein, wenn du so weit bist.
microphone.taken: Eine andere Seite hat das Mikrofon übernommen.
microphone.disconnected: Das Mikrofon wurde ausgeschaltet, weil die Verbindung abgebrochen ist.
microphone.unsupported: Dieser Browser bietet hier kein Mikrofon an. Du kannst trotzdem schreiben.

run.waiting: Wartet
run.running: Läuft
run.succeeded: Erledigt
run.failed: Gescheitert
run.refused: Abgelehnt
run.cancelled: Abgebrochen
runTool: Werkzeug
runArguments: Argumente
runResult: Ergebnis
runDuration: Dauer
runNone: keine
runProgress: Fortschritt

the: "{name}"
thePerson: du
tool.fetch: "Bringen: {object}"
tool.put_back: "Zurückbringen: {object}"
tool.find: "Suchen: {object}"
tool.describe: "Auskunft: {object}"
tool.holding: Greifer prüfen
tool.go: "Hinfahren: {target}"
tool.move: "Fahren: {direction}"
tool.turn: "Drehen: {direction}"
tool.pick: "Aufnehmen: {object}"
tool.place: "Abstellen: {object}"
tool.hand_over: "Übergeben: {object}"
tool.operate.on: "Einschalten: {object}"
tool.operate.off: "Ausschalten: {object}"
tool.operate.open: "Öffnen: {object}"
tool.operate.close: "Schließen: {object}"
tool.look_at: "Anschauen: {target}"
tool.turn_head: "Kopf drehen: {direction}"
tool.learn: „{name}“ lernen
tool.capture: Foto machen
tool.analyse: Bild auswerten
tool.scan: Umsehen
tool.who: Sehen, wer da ist
tool.point: "Zeigen: {target}"

milliseconds: "{value} ms"
seconds: "{value} s"
timing: Antwort nach {duration}
timingHint: Vom Ende deiner Worte bis zum ersten Ton der Antwort
via.recall: Abruf
via.model: Modell
via.reflex: Reflex
stage.pauseMs: Pause
stage.recogniseMs: Erkennen
stage.thinkMs: Denken
stage.synthesiseMs: Stimme
stage.holdMs: Warten

tooManyCalls: Es läuft gerade zu viel. Warte kurz, und versuch es noch einmal.
callLost: Die Verbindung brach ab, bevor das Ergebnis kam.
cancel: Abbrechen

told: Was das Gehirn erfahren hat
toldRound: Antwort {number}
toldPicture: Ein Bild, das dem Gehirn gezeigt wurde
told.history: Vorher
told.context: Kontext
told.turn: Äußerung
told.results: Ergebnisse

tabs: Ansicht
tab.room: Raum
tab.cameras: Kameras
cameras: Die Kameras
camerasNone: Keine Kamera ist an
cameraView: Das Bild der Kamera {camera}. Was es zeigt, steht unter Objekte und Personen.
marks: Masken und Rahmen zeigen
cameraOwn: "{camera} · diese Seite"
link.connecting: Verbindet
link.live: Live
link.lost: Getrennt
link.closed: Geschlossen

webcamOpen: Webcam öffnen
webcamClose: Ausschalten
webcamDevice: Welche Webcam
webcamPhase.opening: Wird geöffnet …
webcamPhase.on: Webcam an
webcamWanted: Der Roboter wartet auf seine Kamera „{camera}“
webcamOffer: Leih dem Roboter die Webcam dieses Geräts. Sie bleibt an, bis du sie ausschaltest oder die Seite schließt.
webcamAllow: Erlaube die Kamera, wenn dein Browser fragt.
webcam.refused: Die Webcam wurde verweigert. Erlaube sie in der Adressleiste für diese Seite, und versuch es noch einmal.
webcam.missing: Keine Webcam gefunden. Schließ eine an, und versuch es noch einmal.
webcam.busy: Die Webcam ließ sich nicht lesen. Schließ, was sie sonst benutzt, und versuch es noch einmal.
webcam.unplugged: Die Webcam wurde abgezogen. Öffne sie wieder, wenn du so weit bist.
webcam.disconnected: Die Webcam wurde ausgeschaltet, weil die Verbindung abgebrochen ist.
webcam.unsupported: Dieser Browser bietet hier keine Webcam an. Öffne die Konsole unter 127.0.0.1 oder localhost.

objects: Objekte
objectsNone: Nichts wurde erkannt.
gazeTied: "Im Blick: {name}, vielleicht auch {rivals}"
learn: Beibringen
learnLabel: Ein Name für {name}
learnFor: "Du benennst: {name}"
learnDone: Der Roboter kennt es jetzt als „{name}“.
busy.learn: Schaut genau hin …
colour.black: schwarz
colour.grey: grau
colour.white: weiß
colour.red: rot
colour.orange: orange
colour.brown: braun
colour.yellow: gelb
colour.green: grün
colour.blue: blau
colour.purple: violett
colour.pink: pink

people: Personen
peopleInView: Im Blick
peopleNone: Kein Gesicht ist zu sehen.
peopleNoModel: Es ist kein Gesichtsmodell geladen, daher wird nicht nach Gesichtern gesucht.
peopleEnrolled: Registriert
personUnknown: Unbekannt
personLooking: Schaut den Roboter an seit
radar: Die Personen vor der Kamera {camera}, von oben
metres: "{value} m"
enrolOpen: Registrieren …
enrolWhom: "{id} registrieren"
enrolName: Der Name von {id}
enrolConsent: Die Person ist einverstanden, dass der Roboter ihren Namen und die Maße ihres Gesichts auf diesem Gerät speichert, bis er sie vergessen soll.
enrol: Registrieren
busy.enrol_person: Bitte die Person, in die Kamera zu schauen …
enrolDone: Registriert.
enrolAlike: Registriert, aber dieses Gesicht passt auch zu {others}, und ein Gesicht, das zu zwei Personen passt, bekommt keinen Namen. Ist es dieselbe Person, lösche einen der Namen.
forgetOpen: Vergessen …
forgetWhom: "{name} vergessen"
forgetQuestion: Alles über {name} löschen? Das lässt sich nicht rückgängig machen.
forget: Endgültig vergessen
busy.forget_person: Wird gelöscht …
forgetDone: Vergessen.

tracker: "Eyetracker: {tracker}"
trackerKind.glasses3: Glasses 3
trackerKind.neon: Neon
trackerKind.recording: Aufnahme
trackerFigure.rate: Rate
trackerFigure.loss: Datenverlust
trackerFigure.accuracy: Genauigkeit
trackerFigure.precision: Präzision
trackerFigure.offset: Uhrenversatz
trackerLocated: Im Raum geortet durch {via}, auf etwa {value} cm genau.
trackerVia.markers: Marker
trackerVia.mocap: Motion-Capture
trackerVia.camera: eine gemeinsame Kamera
trackerUnlocated: Nicht im Raum geortet.
trackerDoubt.noMarkers: Kein eingetragener Marker ist im Bild.
trackerDoubt.fewMarkers: Es braucht mehr, größere oder nähere Marker.
trackerDoubt.markersDisagree: Die Marker sind nicht dort, wo die Einstellungen sie angeben. Bitte neu ausmessen.
trackerDoubt.mocapLost: Motion-Capture hat die Brille verloren oder wiederholt eine Pose.
unmeasured: –
hertz: "{value} Hz"
percent: "{value} %"
degrees: "{value}°"
hours: "{value} h"
trackerCalibrate: Kalibrieren
busy.tracker_calibrate: Bitte die Person, auf die Mitte der Karte zu schauen …
trackerCalibrated: Kalibriert.
trackerCheck: Prüfen …
trackerCorrect: Den Blick anhand der nächsten Prüfung korrigieren
trackerAim: Bitte die Person, auf eine Stelle zu schauen, und klicke diese Stelle in ihrem Bild an.
busy.tracker_check: Wird gemessen …
trackerChecked: Geprüft.
trackerRecord.start: Aufnehmen
trackerRecord.stop: Aufnahme beenden
busy.tracker_record: Anfrage an den Tracker …
trackerRecorded.start: Der Tracker nimmt auf.
trackerRecorded.stop: Die Aufnahme ist beendet.

ignored: Nicht beantwortet
listening.muted: Der Roboter hört kein Mikrofon.
listening.named: Er antwortet, wenn du seinen Namen sagst.
listening.lookedAt: Er antwortet, wenn du in seine Kamera schaust.
unmute: Mikrofone einschalten
talkHold: Zum Sprechen halten
talkNoMicrophone: Das Mikrofon ist noch nicht an
talkRelease: Lass los, wenn du fertig bist
speakerRefused: Der Browser will diesen Lautsprecher nicht verwenden. Wähle einen anderen.
brainFallback: lokal, bis das übliche wieder erreichbar ist

settings: Einstellungen
settingsClose: Einstellungen schließen
settings.note: Änderungen gelten sofort, und das Gespräch bleibt erhalten.
settings.busy: Wird übernommen. Ein Modell zu laden kann etwas dauern.
settings.done: Übernommen.
settingDefault: Standard
settingNotNumber: „{text}“ ist keine Zahl.
section.brain: Gehirn
section.voice: Stimme
section.listening: Zuhören
section.tools: Werkzeuge
section.privacy: Datenschutz
setting.kind: Art
settingHint.kind: Weitere erscheinen hier, sobald ihr Schlüssel, Server oder Skript eingerichtet ist.
choice.kind.text: Liest Text
choice.kind.code: Schreibt Code
choice.kind.speech: Sprache zu Sprache
choice.kind.script: Folgt einem Skript
setting.provider: Anbieter
choice.provider.openai: OpenAI
choice.provider.azure: Azure OpenAI
choice.provider.xai: xAI
choice.provider.gemini: Gemini
setting.model: Modell
setting.modelVoice: Stimme des Modells
setting.input: Es bekommt
choice.input.audio: Deine Stimme
choice.input.text: Ein Transkript
setting.turnsBy: Das Ende einer Äußerung bestimmt
choice.turnsBy.rapport: Rapport
choice.turnsBy.silence: Der Anbieter, nach einer Pause
choice.turnsBy.meaning: Der Anbieter, nach dem Sinn
setting.turnsSilence: Pause des Anbieters, in ms
setting.persona: Prompt
settingHint.persona: Wer der Roboter ist und wie er spricht. Leere das Feld, um den üblichen zurückzubekommen.
setting.recall: Abruf
settingHint.recall: Beantwortet vertraute Bitten ohne das Modell.
setting.language: Sprache
settingHint.language: Der Roboter versteht die bisherigen weiterhin. Diese Seite behält ihre eigene.
setting.voice: Stimme
setting.speed: Tempo
settingHint.speed: Von 0.5 bis 2.
setting.muted: Stumm
settingHint.muted: Kein Mikrofon wird gehört, nicht einmal bei „Stopp“.
setting.to: Hört auf
choice.to.engaged: Wer mit ihm spricht
choice.to.everyone: Alle
choice.to.pushToTalk: Wer die Sprechtaste hält
choice.to.named: Wer seinen Namen sagt
choice.to.lookedAt: Wer ihn anschaut
setting.names: Seine Namen
settingHint.names: Durch Kommas getrennt.
setting.microphone: Mikrofon dieser Seite
settingHint.microphone: Die Liste füllt sich, sobald das Mikrofon einmal an war.
setting.speaker: Lautsprecher dieser Seite
setting.duplex: Dazwischenreden
choice.duplex.auto: Wenn der Roboter es kann
choice.duplex.full: Erlaubt
choice.duplex.half: Nur durch Tippen oder Berühren
setting.source: Spracherkennung
choice.source.local: Auf diesem Rechner
choice.source.server: Auf dem Server
setting.understoodMs: Pause nach einer vertrauten Bitte, in ms
setting.endOfTurnMs: Pause nach einem fertigen Satz, in ms
setting.unfinishedMs: Pause nach einem unfertigen, in ms
setting.confirmBelow: Fragt unter dieser Sicherheit nach, bevor er sich bewegt
settingHint.confirmBelow: Von 0 (fragt nie) bis 1.
privacy.audio: Deine Stimme
privacy.words: Was gesagt wird
privacy.scene: Dinge, Personen und dein Blick
privacy.pictures: Bilder
privacyNone: Nichts Gesagtes oder Gesehenes verlässt diesen Rechner.
privacySome: Ein Teil dieser Sitzung verlässt diesen Rechner.
privacyGoes: Geht an {hosts}
privacyHeld: Wird vor {hosts} zurückgehalten
privacyStays: Bleibt auf diesem Rechner
privacyNote: Ist ein Schalter aus, übernimmt ein lokaler Teil, oder das Modell kommt ohne aus. Die Antwort eines Werkzeugs geht weiterhin an das Modell, das es aufgerufen hat. Modelle werden von Hugging Face geladen.
settingMost: "{name} darf höchstens {limit} sein."
settingLeast: "{name} muss mindestens {limit} sein."
settingAbove: "{name} muss größer als {limit} sein."
settingMostLetters: "{name} darf höchstens {limit} Zeichen haben."
settingInvalid: "{name} kann diesen Wert nicht haben."
section.changed: Geändert
difference.none: Alle Einstellungen sind so wie in der Konfigurationsdatei und der Persona.
difference.some: Dies weicht von der Konfigurationsdatei und der Persona ab und bleibt für den nächsten Start erhalten.
difference.saved: "In der Datei: {original}"
difference.passing: "In der Datei: {original}. Gilt nur, bis Rapport endet, denn eine gespeicherte Einstellung lässt nie mehr von diesem Rechner hinaus."
difference.skipped: Gespeichert, aber bei diesem Start nicht verwendbar.
difference.back: Zurücksetzen
difference.tool: Das Werkzeug {name}
difference.on: An
difference.off: Aus
setting.modelSource: Das Modell läuft
settingHint.modelSource: Ein Server erscheint hier, sobald brain.server in der Konfigurationsdatei einen nennt.
choice.modelSource.local: Auf diesem Rechner
choice.modelSource.server: Auf dem Server
tab.setUp: Einrichten
tab.knowledge: Wissen
tool.look_up: Nachschlagen
sources: Quellen
sourcePage: Seite {page}
setUp.who: Wer er ist
setUp.knows: Was er weiß
setUp.sounds: Wie er klingt
setUp.does: Womit er denkt und was er darf
setUp.personas: Gespeicherte Personas
setUp.drop: Dokumente hier ablegen oder auswählen
setUp.kinds: Word, PDF, Webseiten, Text und Tabellen, je bis zu {most} MB
setUp.adding: "{name} wird hinzugefügt …"
setUp.notAdded: „{name}“ wurde nicht hinzugefügt. Bitte noch einmal ablegen.
setUp.renamed: „{given}“ wurde als „{name}“ hinzugefügt. Falls es ein älteres Dokument ersetzt, bitte dieses löschen.
setUp.wrongKind: "„{name}“ ist keine lesbare Art von Dokument. Bitte in einem dieser Formate speichern: {kinds}"
setUp.tooLarge: „{name}“ ist größer als {most} MB. Bitte aufteilen oder ohne Bilder speichern.
setUp.removeAsk: „{name}“ aus dieser Persona löschen? Das lässt sich nicht rückgängig machen.
setUp.question: Eine Frage ausprobieren
setUp.ask: Fragen
setUp.asking: Wird nachgeschlagen …
setUp.noAnswer: Dazu steht nichts in den Dokumenten.
setUp.hear: Anhören
setUp.sample: Hallo und willkommen. Wie kann ich helfen?
setUp.tools: "Werkzeuge: {on} von {all} sind an"
setUp.toolbox: Soziale Werkzeuge
setUp.toolboxHint: Begrüßung, Gesten, Spiele und Regeln. Das Umschalten speichert die Persona.
setUp.name: Name
setUp.usualName: Mein Empfang
setUp.save: Persona speichern
setUp.saveCopy: Als Kopie speichern
setUp.unsaved: Die Änderungen gelten schon. Speichern macht sie zum Teil der Persona.
setUp.restarting: Der Roboter startet neu. Das dauert einen Moment.
setUp.switched: Gewechselt.
setUp.none: Keine gespeicherte Persona
setUp.noneHint: Der Roboter, wie er konfiguriert wurde
setUp.use: Verwenden
setUp.useOf: "Verwenden: {name}"
setUp.used: Aktiv
setUp.deleteAsk: Die Persona „{name}“ samt ihren Dokumenten löschen? Das lässt sich nicht rückgängig machen.
setUp.inUse: Diese Persona ist aktiv. Bitte zuerst zu einer anderen wechseln.
setUp.otherPersona: Inzwischen ist eine andere Persona aktiv. Bitte die Seite neu laden und es noch einmal versuchen.
setUp.noKnowledge: Dieser Roboter kann keine Dokumente lesen.
setUp.recording: Während einer Aufzeichnung kann die Persona nicht wechseln. Bitte Rapport ohne --record starten.
knowledge.documents: Dokumente
knowledge.sentences: "Sätze: {sentences}"
knowledge.indexing: "Die Dokumente werden gelesen: {percent} %"
knowledge.gaps: Fragen, die er nicht beantworten konnte
knowledge.noGaps: Bisher keine.
knowledge.noPersona: Um hier Dokumente und Antworten hinzuzufügen, bitte unter „Einrichten“ eine Persona speichern.
knowledge.askedOnce: Einmal gefragt
knowledge.asked: "{count}-mal gefragt"
knowledge.dismiss: "Verwerfen: {question}"
knowledge.dismissed: Verworfen.
knowledge.answerTo: "Antwort auf: {question}"
knowledge.answerHint: Die Antwort, als ganzer Satz
knowledge.addAnswer: Hinzufügen
knowledge.answered: Die Antwort steht jetzt in answers.md.

tab.task: Aufgabe
task: Die gemeinsame Aufgabe
welcomeBodyTask: Du und der Roboter teilt euch eine Aufgabe. Bitte darum, erledige deinen Teil und ändere deine Meinung, wann du willst.
section.team: Teamarbeit
setting.intent: Seinen nächsten Schritt zeigt er durch
choice.intent.both: Sprache und Projektion
choice.intent.speech: Sprache
choice.intent.overlay: Projektion
choice.intent.none: Nichts
setting.gate: Nur Neues sagen
settingHint.gate: Ein neuer Schritt, ein Zweifel oder langes Warten auf dich.
setting.unsureBelow: Nennt sich unsicher unter
setting.patienceMs: Erinnert dich nach, in ms
tableHint: Klicke auf ein Ding, um es zu nehmen, und dann auf einen Platz, um es abzulegen.
workbenchView: Die zwei Arme und der Kopf des Roboters am Tisch
workbenchNoWebgl: Dieser Browser kann die Arme nicht zeichnen, weil ihm WebGL fehlt.
disturbNext: Den nächsten Griff stören
disturb.moved: Verschoben
disturb.slippery: Rutschig
disturb.hidden: Verdeckt
disturb.unfamiliar: Unbekannt
uncertainty.entropy: Entropie {value}
uncertainty.overlap: Abweichung {value}
uncertaintyLimit: Schwelle {value}
armGoOn: Ja
armLeave: Nein
stepUncalibrated: Sicherheit unbekannt
tableTake: "{name} nehmen"
tablePut: "Ablegen: {name}"
tableUse: "{name}: {action}"
kitchen: Die Küche. Die Pfeiltasten bewegen dich, und die Leertaste benutzt, was vor dir ist.
kitchenHint: Klicke in die Küche. Die Pfeiltasten bewegen dich, und die Leertaste benutzt, was vor dir ist.
kitchenScore: "{score} Punkte"
key.up: Hoch
key.down: Runter
key.left: Links
key.right: Rechts
key.interact: Benutzen
plan: Der Plan
planNone: Noch kein Plan. Bitte um die Aufgabe.
planStatus.planning: Wird geplant
planStatus.running: Läuft
planStatus.paused: Angehalten
planStatus.stuck: Festgefahren
planStatus.done: Erledigt
planStatus.dropped: Aufgegeben
planBy.model: Vom Modell geplant und per Suche geprüft
planBy.search: Per Suche geplant
planPicture: Was der Planer gesehen hat
planFault: "Der Plan des Modells wurde nicht verwendet: {fault}."
planWhy.taken: Geändert, weil du einen Schritt übernommen hast.
planWhy.failure: Geändert, weil ein Schritt misslang.
planWhy.surprise: Geändert, weil etwas anders war als erwartet.
planWhy.rejected: Geändert, weil du gesagt hast, dass es das Falsche war.
planWhy.redirect: Geändert, weil du etwas anderes wolltest.
planWhy.idle: Geändert, weil du beschäftigt schienst.
planWhy.roles: Geändert, weil die Rollen getauscht wurden.
stepStatus.waiting: Später
stepStatus.ready: Als Nächstes
stepStatus.running: Jetzt
stepStatus.done: Erledigt
stepJoint: Zusammen
stepProgress: Fortschritt
stepConfidence: Zu {value} % sicher
stepRight: Richtig
stepWrong: Falsch
stepReady: Bereit
stepDone: Erledigt
overlayOpen: Projektor
overlay: Was der Roboter gleich tut
overlayHelp: Ziehe jeden nummerierten Punkt auf die passende Ecke der Arbeitsfläche, oder verschiebe ihn mit den Pfeiltasten. Mit C kommst du hierher zurück.
overlayCorner: "Ecke {number}, bei {x} m und {y} m"
overlayDone: Fertig
overlayReset: Zurücksetzen
overlayCrossed: Die Punkte müssen der Reihe nach um die Arbeitsfläche liegen.
overlayNoArea: "Dieser Roboter hat keine simulierte Arbeitsfläche. Ergänze ihre Ecken in der Adresse, in Metern, wie in /overlay?area=0,0,1.2,0.8"

body.battery: Akku {percent} %
body.flapOpen: Klappe offen
body.hot: "heiß: {joints}"
display.close: Schließen
display.clear: Leeren
display.canvas: Hier zeichnen

phone.invitation: Dieses Gerät wird zum Gesicht des Roboters. Kamera und Mikrofon gehen an den Rechner, der den Code gezeigt hat.
phone.noToken: Scanne den Code, den Rapport zeigt, oder öffne die ganze Adresse, die es ausgibt.
phone.start: Starten
phone.touch: Den Roboter berühren
phone.microphone: Mikrofon
app.about: Dieses Gerät wird zum Roboter. Was es hört, und die Bilder, die es macht, gehen an den Anbieter. Dein Schlüssel bleibt auf diesem Gerät.
app.provider: Anbieter
app.key: Schlüssel
app.more: Mehr
app.url: Adresse
app.model: Modell
app.voice: Stimme
app.language: Sprache
app.persona: Persona
app.forget: Schlüssel und Einstellungen vergessen
app.stop: Gespräch beenden

tab.map: Karte
tab.memory: Gedächtnis
tab.rules: Regeln
edit: "{name} bearbeiten"
delete: "{name} löschen"
save: Speichern
cancelEdit: Abbrechen
saved: Gespeichert.
deleted: Gelöscht.
answerYes: Ja
answerNo: Nein
deleteNow: Löschen
deleteAsk: „{name}“ löschen? Das lässt sich rückgängig machen.
deleteAskSaid: „{name}“ löschen, samt allem im Gespräch, das es wiederholt? Das lässt sich rückgängig machen.
deleteAskPlace: Den Ort „{name}“ löschen? Routinen und Regeln, die dorthin führen, schlagen dann fehl. Das lässt sich rückgängig machen.
deleteAskMap: Die Karte „{name}“ löschen? Sie lässt sich dann nicht mehr laden, um ihre Orte zu erreichen. Das lässt sich rückgängig machen.
deleteAskProfile: Geheimwort und Einwilligung dieser Person löschen? Das lässt sich rückgängig machen.
editNote: Speichern ersetzt den alten Wortlaut. Das lässt sich rückgängig machen.
editNoteSaid: Speichern ersetzt den alten Wortlaut und löscht alles im Gespräch, das ihn wiederholt. Das lässt sich rückgängig machen.
editNotePlace: Speichern benennt den Ort um. Routinen und Regeln führen weiter dorthin.
undo.title: Letzte Änderungen
undo.button: Rückgängig
undo.done: Rückgängig gemacht.
undo.deleted: „{text}“ gelöscht
undo.deletedMany: „{text}“ und {more} weitere gelöscht
undo.changed: „{text}“ geändert
undo.replaced: „{text}“ in „{became}“ geändert
export: Exportieren
memory.people: Personen
memory.objects: Dinge
memory.space: Orte
memory.tools: Pläne und Routinen
memory.search: Nach Bedeutung suchen
memory.none: Hier ist nichts gespeichert.
memory.nobody: ohne Namen
memory.newer: Neuere
memory.older: Ältere
memory.erase: Alles unter „{group}“ löschen
memory.eraseSure: Alles unter „{group}“ löschen, für alle und auch das, was hier nicht aufgeführt ist? Das lässt sich rückgängig machen.
memory.erased: "{erased} gelöscht."
kind.profile: Geheimwort und Einwilligung
kind.fact: Zum Merken gesagt
kind.talk: Gespräch
kind.object: Zuletzt gesehen
kind.place: Ort
kind.map: Karte
kind.plan: Gelernter Plan
kind.scheduled: Vorgemerkt
kind.routine: Routine
kind.sequence: Folge von Bitten
map.picture: Die Karte mit dem Roboter und seinen Orten
map.none: Es gibt noch keine Karte.
map.name: Ein Name für den Standort des Roboters
map.save: Diesen Ort speichern
map.moveAsk: „{name}“ ist schon gespeichert. Dorthin verlegen, wo der Roboter jetzt steht? Das lässt sich rückgängig machen.
map.move: Hierher verlegen
map.make: Karte erstellen
map.made: Die Karte ist fertig.
map.go: Fahren
map.goTo: Fahren zu {name}
map.load: Karte laden
map.loadOf: Karte laden für {name}
map.arrived: Bei {name} angekommen.
map.elsewhere: Auf einer anderen Karte
busy.places: Einen Moment …
busy.go: Unterwegs …
busy.make_map: Die Karte entsteht …
rules.add: Neue Regel
rules.import: Importieren
rules.imported: "{count} importiert."
rules.deleteAsk: Die Regel „{name}“ löschen? Das lässt sich rückgängig machen, bis Rapport beendet wird.
rules.replaceAsk: "Diese Datei ersetzt gleichnamige Regeln: {names}. Das lässt sich rückgängig machen, bis Rapport beendet wird."
rules.replace: Ersetzen
rules.up: "{name} nach oben"
rules.skipped: "Übersprungen: {reason}"
rules.recent: Zuletzt ausgelöst
rules.noneFired: Noch hat keine Regel ausgelöst.
rule.name: Name
rule.event: Wenn
rule.conditions: Nur falls
rule.field: Feld
rule.op: Vergleich
rule.value: Wert
rule.addCondition: Bedingung hinzufügen
rule.dwellMs: Mindestens (s)
rule.cooldownMs: Pause je Person (s)
rule.action: Dann
rule.template: Text, mit Feldern in geschweiften Klammern
rule.line: Was ein kleines Modell stattdessen sagt
rule.tool: Werkzeug
rule.args: Argumente, als JSON
rule.badArgs: Das ist kein JSON.
event.present: Jemand ist zu sehen
event.recognised: Jemand wird erkannt
event.looking: Jemand schaut den Roboter an
event.lookedAway: Jemand schaut weg
event.near: Jemand ist näher als 3 m
event.close: Jemand ist näher als 1,5 m
event.left: Jemand geht
event.touch.felt: Der Roboter wird berührt
event.turn.committed: Jemand sagt etwas
event.gaze.searched: Jemand sieht sich suchend um
event.base.blocked: Dem Roboter ist etwas im Weg
event.run.ended: Ein Werkzeug ist fertig
event.help.called: Jemand ruft um Hilfe
event.encounter.ended: Ein Besuch endet
event.event.received: Die Software des Roboters sendet ein Ereignis
op.is: ist
op.isNot: ist nicht
op.contains: enthält
op.above: ist über
op.below: ist unter
action.append: Antworten, sobald es still ist
action.interrupt: Unterbrechen und antworten
action.silent: Still dem Gehirn mitteilen
action.say: Den Text sagen
action.call: Ein Werkzeug aufrufen

locked.title: Diese Seite braucht ihr Token
locked.where: Öffne die vollständige Adresse, die Rapport beim Start im Terminal ausgegeben hat. Sie enthält „/token/“.
locked.participant: Dieser Browser ist für Teilnehmende eingerichtet. Die übrigen Seiten öffnen sich unter der Adresse für die Bedienung, die Rapport beim Start ausgegeben hat.
