# A request may have its verb first, or last, as it has after "kannst du". Each needs its own examples.

wording:
  fetch:
    examples:
      - bring [mir](target) [die rote Tasse](object)
      - bringe [mir](target) [die rote Tasse](object)
      - bringen sie [mir](target) [die rote Tasse](object)
      - bringst du [mir](target) [die rote Tasse](object)
      - hol [mir](target) [einen Apfel](object)
      - hole [mir](target) [einen Apfel](object)
      - holen sie [mir](target) [einen Apfel](object)
      - holst du [mir](target) [einen Apfel](object)
      - gib [mir](target) [das Lineal](object)
      - geben sie [mir](target) [das Lineal](object)
      - gibst du [mir](target) [das Lineal](object)
      - reich [mir](target) [das Lineal](object)
      - reiche [mir](target) [das Lineal](object)
      - bring [den Schirm](object)
      - bringe [den Schirm](object)
      - hol [den Schirm](object)
      - hole [den Schirm](object)
      - holen sie [den Schirm](object)
      - bring [das Paket](object) [her](target)
      - hol [das Paket](object) [her](target)
      - bring [mir](target) [einen Löffel](object) aus [der Schublade](source)
      - hol [mir](target) [die Zeitung](object) vom [Sofa](source)
      - hol [mir](target) [den Krug](object) von [der Theke](source)
      - bring [mir](target) [den Stift](object) auf dem [Schreibtisch](source)
      - bring [mir](target) [die Butter](object) im [Kühlschrank](source)
      - hol [die Leiter](object) aus [der Garage](source)
      - hol [die Post](object) vom [Tisch](source)
      - bring [das Ladegerät](object) zum [Schreibtisch](target)
      - bring [den Korb](object) zur [Tür](target)
      - trag [den Korb](object) zur [Tür](target)
      - bring [den Ball](object) zu [mir](target)
      - bring [den Korb](object) in [den Flur](target)
      - trage [den Korb](object) in [den Flur](target)
      - bring [die Decke](object) ins [Schlafzimmer](target)
      - bring [die Vase](object) auf [den Tisch](target)
      - bring [die Schale](object) vom [Regal](source) zur [Spüle](target)
      - bring [den Brief](object) aus [dem Büro](source) in [die Küche](target)
      - geh und hol [mir](target) [eine Decke](object)
      - bring [ihn](object) [mir](target)
      - hol [sie](object) [mir](target)
      - gib [es](object) [mir](target)
      - ich brauche [meine Brille](object)
      - ich möchte [meine Brille](object)
      - ich will [meine Brille](object)
      - ich hätte [meine Brille](object)
      - ich möchte [die Kekse](object) haben
      - kann ich [den Pfeffer](object) haben
      - kann ich [den Pfeffer](object) bekommen
      - "[mir](target) [die Tasche](object) bringen"
      - "[mir](target) [die Tasche](object) holen"
      - "[mir](target) [die Tasche](object) geben"
      - "[mir](target) [die Tasche](object) reichen"
      - "[den Besen](object) holen"
      - "[den Besen](object) bringen"
      - "[den Besen](object) herbringen"
      - "[mir](target) [den Saft](object) aus [dem Kühlschrank](source) holen"
      - "[mir](target) [den Saft](object) aus [dem Kühlschrank](source) bringen"
      - "[mir](target) [das Heft](object) vom [Tisch](source) holen"
      - "[mir](target) [das Heft](object) vom [Tisch](source) bringen"
      - "[den Saft](object) aus [dem Keller](source) holen"
      - "[den Teller](object) zum [Tisch](target) bringen"
      - "[den Teller](object) zur [Spüle](target) bringen"
      - "[den Stuhl](object) in [die Küche](target) bringen"
      - "[den Stuhl](object) in [die Küche](target) tragen"
      - "[den Stuhl](object) ins [Büro](target) bringen"
    intent:
      - { when: { target: person }, say: "Ich hole {object:acc}." }
      - "Ich bringe {object:acc} zu {target:dat}."
      - "Ich hole {object:acc}."
    report:
      - { when: { at: person }, say: "Bitte schön." }
      - "{object} {object:ist} jetzt {at_at}."

  go:
    examples:
      - geh zum [Fenster](target)
      - gehe zum [Fenster](target)
      - fahr zum [Fenster](target)
      - fahre zum [Fenster](target)
      - gehen sie zum [Fenster](target)
      - fahren sie zum [Fenster](target)
      - geh zur [Tür](target)
      - fahr zur [Tür](target)
      - geh in [die Küche](target)
      - gehe in [die Küche](target)
      - fahr in [die Küche](target)
      - fahre in [die Küche](target)
      - geh ins [Schlafzimmer](target)
      - fahr ins [Schlafzimmer](target)
      - geh zu [dem Regal](target)
      - fahr zu [dem Regal](target)
      - geh [dorthin](target)
      - fahr [dorthin](target)
      - geh zurück zum [Sofa](target)
      - komm [her](target)
      - komme [her](target)
      - kommen sie [her](target)
      - komm zu [mir](target)
      - komm in [die Küche](target)
      - zum [Tisch](target) gehen
      - zum [Tisch](target) fahren
      - zur [Tür](target) gehen
      - zur [Tür](target) fahren
      - in [den Flur](target) gehen
      - in [den Flur](target) fahren
      - ins [Bad](target) gehen
      - ins [Bad](target) fahren
      - zu [mir](target) kommen
      - { say: "herkommen", args: { target: mir } }
      - { say: "komm näher", args: { target: mir } }
      - { say: "komm zurück", args: { target: mir } }
    intent:
      - { when: { target: person }, say: "Ich komme zu dir." }
      - "Ich fahre zu {target:dat}."
    report:
      - { when: { target: person }, say: "Hier bin ich." }
      - "Ich bin angekommen."

  find:
    examples:
      - such [meine Schlüssel](object)
      - suche [meine Schlüssel](object)
      - finde [meine Schlüssel](object)
      - suchen sie [meine Schlüssel](object)
      - such nach [dem Geldbeutel](object)
      - suche nach [dem Geldbeutel](object)
      - such [die Taschenlampe](object) in [der Garage](source)
      - such [den Stift](object) im [Büro](source)
      - "[meine Brille](object) suchen"
      - "[meine Brille](object) finden"
      - nach [der Katze](object) suchen
    intent:
      - "Ich suche {object:acc}."
    report:
      - "{account}"
      - "Ich habe {object:acc} {at_at} gefunden."
      - "Hier {object:ist} {object}."

  pick:
    examples:
      - nimm [den Schwamm](object)
      - nehmen sie [den Schwamm](object)
      - greif [den Schwamm](object)
      - halte [den Schwamm](object)
      - heb [den Ball](object) auf
      - hebe [den Ball](object) auf
      - nimm [den Ball](object) auf
      - heb [das Tablett](object) hoch
      - nimm [das Glas](object) aus [dem Schrank](source)
      - nimm [den Deckel](object) vom [Tisch](source)
      - heb [die Socke](object) vom [Boden](source) auf
      - "[den Stift](object) nehmen"
      - "[den Stift](object) aufheben"
      - "[den Stift](object) hochheben"
    intent:
      - "Ich nehme {object:acc}."
    report:
      - "Ich habe {object:acc}."

  place:
    examples:
      - stell [die Kerze](object) auf [den Tisch](target)
      - stelle [die Kerze](object) auf [den Tisch](target)
      - leg [die Kerze](object) auf [den Tisch](target)
      - lege [die Kerze](object) auf [den Tisch](target)
      - stellen sie [die Kerze](object) auf [den Tisch](target)
      - legen sie [die Kerze](object) auf [den Tisch](target)
      - tu [die Kerze](object) auf [den Tisch](target)
      - stell [die Marmelade](object) in [den Kühlschrank](target)
      - leg [die Marmelade](object) in [den Kühlschrank](target)
      - tu [die Marmelade](object) in [den Kühlschrank](target)
      - räum [die Marmelade](object) in [den Kühlschrank](target)
      - pack [die Marmelade](object) in [den Kühlschrank](target)
      - stell [das Buch](object) ins [Regal](target)
      - leg [das Buch](object) ins [Regal](target)
      - räum [das Buch](object) ins [Regal](target)
      - leg [das Kissen](object) aufs [Bett](target)
      - stell [die Vase](object) neben [die Lampe](target)
      - stell [es](object) [dorthin](target)
      - leg [es](object) [dorthin](target)
      - stell [die Tasche](object) ab
      - stell [die Tasche](object) hin
      - leg [die Tasche](object) ab
      - leg [die Tasche](object) hin
      - stell [den Krug](object) auf [dem Tisch](target) ab
      - leg [den Stift](object) zurück auf [den Schreibtisch](target)
      - wirf [die Schale](object) in [den Müll](target)
      - "[die Kerze](object) auf [den Tisch](target) stellen"
      - "[die Kerze](object) auf [den Tisch](target) legen"
      - "[die Butter](object) in [den Kühlschrank](target) stellen"
      - "[die Butter](object) in [den Kühlschrank](target) legen"
      - "[die Butter](object) in [den Kühlschrank](target) tun"
      - "[die Butter](object) in [den Kühlschrank](target) räumen"
      - "[das Heft](object) ins [Regal](target) stellen"
      - "[das Heft](object) ins [Regal](target) legen"
      - "[die Decke](object) aufs [Sofa](target) legen"
      - "[das Tablett](object) abstellen"
      - "[das Tablett](object) ablegen"
      - "[das Tablett](object) hinlegen"
      - { say: "wirf [die Verpackung](object) weg", args: { target: Mülleimer } }
      - { say: "[die Verpackung](object) wegwerfen", args: { target: Mülleimer } }
    intent:
      - "Ich bringe {object:acc} {target_to}."
      - "Ich stelle {object:acc} ab."
    report:
      - "{object} {object:ist} jetzt {at_at}."

  put_back:
    examples:
      - stell [das Buch](object) zurück
      - leg [das Buch](object) zurück
      - bring [das Buch](object) zurück
      - stell [es](object) wieder zurück
      - "[den Teller](object) zurückstellen"
      - "[den Teller](object) zurücklegen"
      - "[den Teller](object) zurückbringen"
    intent:
      - "Ich bringe {object:acc} zurück."
    report:
      - "{object} {object:ist} wieder {at_at}."

  hand_over:
    examples:
      - übergib [die Tasse](object)
      - gib [es](object) her
    intent:
      - "Ich gebe dir {object:acc}."
    report:
      - "Bitte schön."

  operate:
    examples:
      - { say: "mach [die Lampe](object) an", args: { action: "on" } }
      - { say: "mache [die Lampe](object) an", args: { action: "on" } }
      - { say: "machen sie [die Lampe](object) an", args: { action: "on" } }
      - { say: "schalt [die Lampe](object) an", args: { action: "on" } }
      - { say: "schalte [die Lampe](object) an", args: { action: "on" } }
      - { say: "schalt [den Ventilator](object) ein", args: { action: "on" } }
      - { say: "schalte [den Ventilator](object) ein", args: { action: "on" } }
      - { say: "schalten sie [den Ventilator](object) ein", args: { action: "on" } }
      - { say: "[das Licht](object) an", args: { action: "on" } }
      - { say: "[das Radio](object) ein", args: { action: "on" } }
      - { say: "[das Licht](object) anmachen", args: { action: "on" } }
      - { say: "[das Licht](object) einschalten", args: { action: "on" } }
      - { say: "[das Licht](object) anschalten", args: { action: "on" } }
      - { say: "mach [die Lampe](object) aus", args: { action: "off" } }
      - { say: "mache [die Lampe](object) aus", args: { action: "off" } }
      - { say: "machen sie [die Lampe](object) aus", args: { action: "off" } }
      - { say: "schalt [die Lampe](object) aus", args: { action: "off" } }
      - { say: "schalte [die Lampe](object) aus", args: { action: "off" } }
      - { say: "schalten sie [die Lampe](object) aus", args: { action: "off" } }
      - { say: "mach [das Radio](object) wieder an", args: { action: "on" } }
      - { say: "mach [das Radio](object) wieder aus", args: { action: "off" } }
      - { say: "[das Licht](object) aus", args: { action: "off" } }
      - { say: "[das Licht](object) ausmachen", args: { action: "off" } }
      - { say: "[das Licht](object) ausschalten", args: { action: "off" } }
      - { say: "[das Licht](object) abschalten", args: { action: "off" } }
      - { say: "öffne [den Kühlschrank](object)", args: { action: open } }
      - { say: "öffnen sie [den Kühlschrank](object)", args: { action: open } }
      - { say: "mach [die Tür](object) auf", args: { action: open } }
      - { say: "mache [die Tür](object) auf", args: { action: open } }
      - { say: "[das Fenster](object) öffnen", args: { action: open } }
      - { say: "[das Fenster](object) aufmachen", args: { action: open } }
      - { say: "schließ [die Schublade](object)", args: { action: close } }
      - { say: "schließe [die Schublade](object)", args: { action: close } }
      - { say: "schließen sie [die Schublade](object)", args: { action: close } }
      - { say: "mach [die Tür](object) zu", args: { action: close } }
      - { say: "mache [die Tür](object) zu", args: { action: close } }
      - { say: "mach [den Schrank](object) wieder zu", args: { action: close } }
      - { say: "[das Fenster](object) schließen", args: { action: close } }
      - { say: "[das Fenster](object) zumachen", args: { action: close } }
    intent:
      - { when: { action: "on" }, say: "Ich schalte {object:acc} ein." }
      - { when: { action: "off" }, say: "Ich schalte {object:acc} aus." }
      - { when: { action: open }, say: "Ich öffne {object:acc}." }
      - "Ich schließe {object:acc}."
    report:
      - { when: { action: "on" }, say: "{object} {object:ist} an." }
      - { when: { action: "off" }, say: "{object} {object:ist} aus." }
      - { when: { action: open }, say: "{object} {object:ist} offen." }
      - "{object} {object:ist} geschlossen."

  look_at:
    examples:
      - schau [mich](target) an
      - sieh [mich](target) an
      - guck [mich](target) an
      - schau auf [die Uhr](target)
      - schau zum [Fenster](target)
      - schau zur [Tür](target)
      - schau [dorthin](target)
      - "[mich](target) ansehen"
      - "[mich](target) anschauen"
    intent:
      - "Ich schaue zu {target:dat}."

  turn_head:
    examples:
      - { say: "schau nach links", args: { direction: left } }
      - { say: "sieh nach links", args: { direction: left } }
      - { say: "schau nach rechts", args: { direction: right } }
      - { say: "sieh nach rechts", args: { direction: right } }
      - { say: "schau nach oben", args: { direction: up } }
      - { say: "sieh nach oben", args: { direction: up } }
      - { say: "schau nach unten", args: { direction: down } }
      - { say: "sieh nach unten", args: { direction: down } }
      - { say: "schau nach vorne", args: { direction: ahead } }
      - { say: "sieh nach vorne", args: { direction: ahead } }
      - { say: "dreh den Kopf nach links", args: { direction: left } }
      - { say: "dreh den Kopf nach rechts", args: { direction: right } }
      - { say: "nach links schauen", args: { direction: left } }
      - { say: "nach rechts schauen", args: { direction: right } }
      - { say: "schau geradeaus", args: { direction: ahead } }
    intent:
      - { when: { direction: left }, say: "Ich schaue nach links." }
      - { when: { direction: right }, say: "Ich schaue nach rechts." }
      - { when: { direction: up }, say: "Ich schaue nach oben." }
      - { when: { direction: down }, say: "Ich schaue nach unten." }
      - "Ich schaue geradeaus."

  point:
    examples:
      - zeig auf [die Tür](target)
      - zeige auf [die Tür](target)
      - zeig mir [den Ausgang](target)
      - zeige mir [den Ausgang](target)
      - zeig mir wo [die Sicherung](target) ist
      - mir [den Ausgang](target) zeigen
      - auf [die Uhr](target) zeigen
    intent:
      - "Ich zeige auf {target:acc}."

  nod:
    examples:
      - nick
      - nicke
      - nicken
      - nick mit dem Kopf
    intent:
      - "Ich nicke."

  animate:
    examples:
      - { say: wink, args: { name: wave } }
      - { say: winke, args: { name: wave } }
      - { say: winken, args: { name: wave } }
      - { say: wink mir zu, args: { name: wave } }
      - { say: verbeug dich, args: { name: bow } }
      - { say: verbeuge dich, args: { name: bow } }
      - { say: klatsch, args: { name: applaud } }
      - { say: klatsche, args: { name: applaud } }
      - { say: applaudiere, args: { name: applaud } }
      - { say: lach, args: { name: laugh } }
      - { say: lache, args: { name: laugh } }
      - { say: freu dich, args: { name: happy } }
      - { say: mach etwas Lustiges, args: { name: funny } }
      - { say: schau nachdenklich, args: { name: think } }
      - { say: zuck mit den Schultern, args: { name: shrug } }
      - { say: wirf eine Kusshand, args: { name: kiss } }
      - { say: flatter mit den Armen, args: { name: wings } }
      - { say: deute zum Boden, args: { name: show_floor } }
      - { say: deute zum Himmel, args: { name: show_sky } }
      - { say: zeig dein Tablet, args: { name: show_screen } }
      - { say: zeig deinen Bildschirm, args: { name: show_screen } }
    intent:
      - { when: { name: wave }, say: "Ich winke." }
      - { when: { name: bow }, say: "Ich verbeuge mich." }
      - { when: { name: applaud }, say: "Ich klatsche." }
      - { when: { name: laugh }, say: "Ha ha!" }
      - { when: { name: happy }, say: "Hurra!" }
      - { when: { name: funny }, say: "Schau her." }
      - { when: { name: think }, say: "Ich denke nach." }
      - { when: { name: shrug }, say: "Ich zucke mit den Schultern." }
      - { when: { name: kiss }, say: "Eine Kusshand für dich." }
      - { when: { name: wings }, say: "Ich flattere." }
      - { when: { name: show_floor }, say: "Da unten." }
      - { when: { name: show_sky }, say: "Da oben." }
      - { when: { name: show_screen }, say: "Hier ist mein Bildschirm." }

  make_map:
    examples: [mach eine Karte, erstelle eine Karte, erkunde den Raum]
    intent: [Ich sehe mich um und erstelle eine Karte.]
    report: [Die Karte ist fertig.]

  shake_head:
    examples:
      - schüttel den Kopf
      - schüttle den Kopf
      - den Kopf schütteln
    intent:
      - "Ich schüttle den Kopf."

  move:
    examples:
      - { say: "fahr vorwärts", args: { direction: forward } }
      - { say: "fahr [zwei](distanceM) Meter vorwärts", args: { direction: forward } }
      - { say: "fahr nach vorne", args: { direction: forward } }
      - { say: "fahr [zwei](distanceM) Meter nach vorne", args: { direction: forward } }
      - { say: "fahr rückwärts", args: { direction: backward } }
      - { say: "fahr [zwei](distanceM) Meter rückwärts", args: { direction: backward } }
      - { say: "fahr zurück", args: { direction: backward } }
      - { say: "fahr [zwei](distanceM) Meter zurück", args: { direction: backward } }
      - { say: "fahr nach links", args: { direction: left } }
      - { say: "fahr [zwei](distanceM) Meter nach links", args: { direction: left } }
      - { say: "fahr nach rechts", args: { direction: right } }
      - { say: "fahr [zwei](distanceM) Meter nach rechts", args: { direction: right } }
      - { say: "fahr geradeaus", args: { direction: forward } }
      - { say: "geh geradeaus", args: { direction: forward } }
    intent:
      - { when: { direction: forward }, say: "Ich fahre {distanceM_amount} vorwärts." }
      - { when: { direction: backward }, say: "Ich fahre {distanceM_amount} rückwärts." }
      - { when: { direction: left }, say: "Ich fahre {distanceM_amount} nach links." }
      - "Ich fahre {distanceM_amount} nach rechts."

  turn:
    examples:
      - { say: "dreh dich nach links", args: { direction: left } }
      - { say: "dreh dich [45](degrees) Grad nach links", args: { direction: left } }
      - { say: "dreh dich um [90](degrees) Grad nach links", args: { direction: left } }
      - { say: "dreh dich nach rechts", args: { direction: right } }
      - { say: "dreh dich [45](degrees) Grad nach rechts", args: { direction: right } }
      - { say: "dreh dich um [90](degrees) Grad nach rechts", args: { direction: right } }
      - { say: "dich nach links drehen", args: { direction: left } }
      - { say: "dich nach rechts drehen", args: { direction: right } }
      - { say: "dreh dich um", args: { direction: around } }
      - { say: "dich umdrehen", args: { direction: around } }
    intent:
      - { when: { direction: left }, say: "Ich drehe mich {degrees_amount} nach links." }
      - { when: { direction: right }, say: "Ich drehe mich {degrees_amount} nach rechts." }
      - { when: { degrees: 180 }, say: "Ich drehe mich um." }
      - "Ich drehe mich um {degrees_amount}."

  describe:
    examples:
      - wo ist [das Buch](object)
      - wo liegt [das Buch](object)
      - wo steht [das Buch](object)
      - wo sind [die Schlüssel](object)
      - was ist auf [dem Tisch](object)
      - was liegt auf [dem Tisch](object)
      - was steht auf [dem Tisch](object)
      - was ist im [Kühlschrank](object)
      - was ist in [der Schublade](object)
      - ist [die Lampe](object) an
      - ist [die Lampe](object) aus
      - ist [die Tür](object) offen
      - ist [die Tür](object) zu
      - ist [die Tür](object) geschlossen
      - hast du [meinen Stift](object) gesehen
      - weißt du wo [der Hund](object) ist
      - mir sagen wo [die Uhr](object) ist
      - was ist [das](object)

  step_done:
    examples:
      - { say: fertig, args: { ok: true } }
      - { say: ich bin fertig, args: { ok: true } }
      - { say: erledigt, args: { ok: true } }
      - { say: ich bin bereit, args: { ok: true } }
      - { say: das Etikett stimmt, args: { ok: true } }
      - { say: "[das Aspirin](object) stimmt", args: { ok: true } }
      - { say: das Etikett ist falsch, args: { ok: false } }
      - { say: "[das Aspirin](object) ist falsch", args: { ok: false } }

  holding:
    examples:
      - was hältst du
      - was trägst du
      - was hast du in der Hand
      - was hast du im Greifer
