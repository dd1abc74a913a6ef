unfamiliar: Das ist neu für mich, aber ich versuche es.
unfamiliar.sight: "{object}: Das sehe ich kaum, aber ich versuche es."
unsure.sight: "{object}: Das sehe ich nicht gut genug."
unsure.place: "{object}: Ich bin nicht sicher, wohin ich mich bewegen soll."
unsure.height: "{object}: Ich bin nicht sicher, wie hoch oder tief ich gehen soll."
unsure.turn: "{object}: Ich bin nicht sicher, wie ich die Hand drehen soll."
unsure.grip: "{object}: Ich bin nicht sicher, ob mein Griff hält."
goOn: Soll ich weitermachen?
left: Dann lasse ich es.
didItWork: Hat das geklappt?
it: das hier

missedGrab: "{object} ließ sich nicht greifen."
slip: "{object} ist mir entglitten."
notDone: Das hat nicht geklappt.
taken: "{object} ist jetzt bei dir."
noSkill: Das habe ich nicht gelernt.
unnamed: Sag mir, was ich nehmen soll und wohin es kommt.
handsFull: Ich halte schon etwas.
mayHold: Ich habe vielleicht noch etwas im Greifer. Bitte nimm es zuerst heraus.
handsEmpty: Das halte ich nicht.
outOfReach: Da komme ich nicht hin.
outOfWorkspace: Ich habe angehalten, weil mein Arm seinen Arbeitsbereich verlassen würde.
handInTheWay: Ich habe angehalten, weil eine Hand im Weg ist.
overloaded: Ich habe angehalten, weil mein Arm gegen etwas drückt.
badReading: Ich habe angehalten, weil die Messwerte meines Arms keinen Sinn ergeben.
noPicture: Ich habe angehalten, weil die Kamera {camera} kein Bild liefert.
private: Meine Steuerung läuft auf einem anderen Rechner, und die Datenschutzeinstellungen halten zurück, was ich sehe.

silent: Ich habe angehalten, weil meine Steuerung {seconds} Sekunden lang nichts gesendet hat.
noActions: Ich habe angehalten, weil meine Steuerung keine Aktionen gesendet hat.
wrongWidth: Ich habe angehalten, weil meine Steuerung {got} Zahlen je Schritt sendet und mein Arm {wanted} braucht.
wrongLength: Ich habe angehalten, weil die Folgen meiner Steuerung ungleich lang sind oder über {most} Schritte haben.
notNumbers: Ich habe angehalten, weil meine Steuerung Werte gesendet hat, die keine Zahlen sind.
tooSlow: Ich habe angehalten, weil die Antworten meiner Steuerung zu spät kommen.
policyLost: Ich habe angehalten, weil meine Steuerung keine brauchbare Antwort gegeben hat.
