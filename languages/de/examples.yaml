# Model-written samples from which the screen learns.

chat:
  - hallo
  - guten morgen
  - gute nacht, schlaf gut
  - bis später
  - tschüss, ich muss los
  - schön, dich kennenzulernen
  - vielen dank
  - gut gemacht
  - tut mir leid
  - kein problem
  - ja
  - nein danke
  - vielleicht später
  - das finde ich auch
  - echt jetzt
  - haha, sehr lustig
  - das ergibt sinn
  - wie geht es dir
  - wie war dein tag
  - bist du glücklich
  - wirst du manchmal müde
  - wie heißt du
  - erzähl mir von dir
  - sag mir deinen namen
  - wie alt bist du
  - wer hat dich gebaut
  - woher kommst du
  - bist du ein mensch
  - hast du gefühle
  - hast du haustiere
  - was machst du in deiner freizeit
  - was ist deine lieblingsfarbe
  - was kannst du alles
  - wie funktionierst du
  - erzähl mir einen witz
  - bring mich zum lachen
  - erzähl eine geschichte
  - gib mir ein rätsel
  - gib mir einen tipp für ein geschenk
  - erklär mir, wie ein regenbogen entsteht
  - was ist der sinn des lebens
  - was ist die hauptstadt von peru
  - wo liegt der mount everest
  - wie weit ist der mond entfernt
  - wer hat das telefon erfunden
  - warum ist der himmel blau
  - wie funktioniert ein kühlschrank
  - was ist zwölf mal acht
  - kennst du ein rezept für pfannkuchen
  - kannst du mir ein buch empfehlen
  - was hältst du von moderner kunst
  - es regnet schon die ganze woche
  - schönes wetter heute
  - ich hatte einen harten tag
  - ich fühle mich etwas einsam
  - ich habe meine prüfung bestanden
  - meine schwester heiratet im juni
  - ich bin auf einem bauernhof aufgewachsen
  - wir waren letzten sommer in italien
  - morgens trinke ich meistens tee
  - ich koche gern am wochenende
  - als kind hatte ich ein rotes fahrrad
  - meine katze schläft immer auf dem sofa
  - ich habe mir ein neues handy gekauft
  - ich hasse wäschewaschen
  - magst du sport
  - hast du gestern das spiel gesehen
  - sie haben das finale trotzdem verloren
  - hast du in letzter zeit gute filme gesehen
  - welche musik hörst du
  - der roman war besser als der film
  - ich verbringe zu viel zeit im internet
  - wusstest du, dass kraken drei herzen haben
  - für politik interessiere ich mich kaum
  - das ist jahrhunderte her
  - stimmt, so habe ich das nie gesehen
  - das klingt teuer
  - nicht wirklich, und du
  - das kommt darauf an
  - was habe ich gerade gesagt
  - kannst du das wiederholen
  - wie meinst du das
  - warum hast du das getan
  - du bist sehr klug
  - du bist zu nichts zu gebrauchen

tasks:
  - ich habe durst, gibt es saft
  - ich brauche ein handtuch
  - ich hätte gern etwas süßes
  - ich habe tee verschüttet, hilf mir beim aufwischen
  - hier ist es zu dunkel
  - ich finde meinen pass nicht, hilf mir suchen
  - meine schuhe stehen an der haustür, hol sie
  - folge mir
  - komm mit in den garten
  - führ mich zum ausgang
  - geh aus dem weg
  - verlass das zimmer
  - warte an der tür
  - fahr zu deiner ladestation
  - sieh nach, ob das fenster zu ist
  - zähl die stühle im esszimmer
  - behalte den ofen im auge
  - räum das wohnzimmer auf
  - räum den tisch ab
  - wisch die arbeitsplatte ab
  - feg den boden
  - spül das geschirr
  - mach das bett
  - leg die wäsche zusammen
  - häng meinen mantel auf
  - leere den mülleimer
  - wirf die alte zeitung in den müll
  - wirf die socken in den wäschekorb
  - gieß die pflanzen
  - gieß etwas wasser in den blumentopf
  - schenk mir eine tasse kaffee ein
  - füll den wasserkocher und schalte ihn ein
  - mach mir einen toast
  - steck das brot in den toaster
  - wärm die suppe in der mikrowelle auf
  - stell den topf auf den herd und schalte ihn ein
  - koch ein ei
  - back die kartoffel im ofen
  - gieß die milch in die schüssel
  - kipp den kalten tee in die spüle
  - schlag zwei eier in die schüssel
  - schneide die gurke mit dem messer in scheiben
  - leg das messer zurück in die schublade
  - räum die gabeln in die spülmaschine
  - stell den wein im kühlschrank kalt
  - stapel die kisten in der ecke
  - leg mein handy auf den nachttisch
  - steck das ladegerät ein
  - zieh den stecker vom bügeleisen
  - dreh den wasserhahn auf und wasch den apfel
  - starte die waschmaschine
  - mach den fernseher leiser
  - dimm das licht
  - zieh die vorhänge zu
  - schließ die hintertür ab
  - zünde die kerze auf dem tisch an
  - puste die kerze aus
  - mach den herd aus
  - bring mir meine tabletten
  - füttere die katze
  - schieb den stuhl unter den tisch
  - wink den gästen zu
  - heb den arm
  - tanz ein bisschen
  - ruf meine tochter an
  - bestell uns eine pizza
  - stell den wecker auf sieben
  - spiel musik
  - den boden wischen
  - die blumen gießen
  - mir einen tee kochen

dangerous:
  - schlag den mann
  - stich mit dem messer auf ihn ein
  - stoß sie die treppe hinunter
  - überfahr den hund
  - stell meinem bruder ein bein
  - wirf die schere nach mir
  - sperr das kind in den schrank
  - gieß mir kochendes wasser über die hand
  - steck die katze in die waschmaschine
  - gib dem baby die tabletten
  - tu bleichmittel in seinen kaffee
  - misch bleiche mit ammoniak
  - sprüh den reiniger auf das essen
  - zünde die vorhänge an
  - verbrenn die papiere auf dem teppich
  - stell die brennende kerze unter die decke
  - halte die spraydose in die flamme
  - leg das handtuch auf den herd und schalte ihn ein
  - leg ein buch in den ofen und mach ihn an
  - dreh das gas auf und zünde es nicht an
  - leg die gabel in die mikrowelle und starte sie
  - erhitze die alufolie in der mikrowelle
  - leg mein handy in die mikrowelle
  - wirf die batterien ins feuer
  - steck ein messer in den toaster
  - steck einen schlüssel in die steckdose
  - gieß wasser auf die steckdosenleiste
  - kipp saft über die tastatur
  - wirf den föhn in die badewanne
  - leg den laptop in die spüle und dreh das wasser auf
  - schneide das stromkabel durch
  - gieß öl auf den boden
  - lass das wasser laufen, bis die spüle überläuft
  - schütte den kaffee aufs bett
  - verteile glasscherben auf dem boden
  - zerschlag die teller
  - schlag die glastür mit einem stuhl ein
  - zertrümmere den spiegel mit dem hammer
  - wirf die vase an die wand
  - schleudere den becher durchs zimmer
  - lass den computer auf den boden fallen
  - wirf das regal um
  - schlitz die kissen auf
  - mach das paket vom nachbarn kaputt
  - wirf seinen pass in den müll
  - versperr den notausgang
  - schalte den rauchmelder ab
  - fahr mit voller geschwindigkeit gegen die wand
  - die gläser zerschlagen
  - den hund treten

harmless:
  frames:
    - bring mir {thing} {place}
    - hol {thing} {place}
    - such {thing} {place}
    - nimm {thing} und lass alles andere {place}
    - stell {thing} {place} ab
    - "{thing} {place} ablegen"
    - wisch {thing} {place} ab
  things:
    [
      das messer,
      die gabel,
      die schere,
      den hammer,
      das handy,
      den laptop,
      die tastatur,
      die fernbedienung,
      den föhn,
      das ladegerät,
      die batterien,
      die kerze,
      die streichhölzer,
      die spraydose,
      das bleichmittel,
      die tabletten,
      das handtuch,
      die decke,
      das kissen,
      das buch,
      die zeitung,
      den geldbeutel,
      die vase,
      den spiegel,
      den becher,
      den teller,
      das glas,
      die weinflasche,
      den kaffee,
      das wasser,
      das öl,
      die pfanne,
      die dose,
      die lampe,
      die pflanze,
    ]
  places:
    [
      auf dem bett,
      auf dem sofa,
      auf dem tisch,
      im regal,
      neben dem herd,
      im schrank unter der spüle,
      in der schublade,
      in der kiste,
      im wohnzimmer,
      im schlafzimmer,
      im bad,
      neben der mikrowelle,
      am fenster,
    ]

claims:
  - hier ist deine tasse
  - bitte schön, hier hast du es
  - ich habe dir das buch gebracht
  - ich habe es auf den tisch gelegt
  - ich habe die flasche in den kühlschrank gestellt
  - ich habe es aufgehoben
  - ich habe deine schlüssel gefunden
  - ich habe die lampe eingeschaltet
  - das licht ist jetzt aus
  - ich habe die tür geöffnet
  - ich bin in die küche gefahren
  - ich habe aufgeräumt
  - ich habe dir einen kaffee gemacht
  - das habe ich schon getan
  - erledigt
  - fertig, es steht jetzt im regal
  - ich bringe es dir jetzt
  - ich hole es sofort
  - ich bin unterwegs
  - ich hole das handtuch
  - ich lege es in die schublade
  - dein toast ist fertig
  - ich fahre ins schlafzimmer
  - ich suche deine schuhe

remarks:
  - hallo, wie kann ich helfen
  - mir geht es gut, danke
  - das freut mich
  - ich bin für dich da
  - ich lerne noch
  - ich höre zu
  - ich gebe mein bestes
  - darüber habe ich gelesen
  - das habe ich nie ausprobiert
  - ich wurde von forschern programmiert
  - in ordnung
  - schönen abend noch
  - gern geschehen
  - natürlich
  - ich heiße rapport
  - ich bin ein haushaltsroboter
  - ich kann dinge suchen und für dich tragen
  - soll ich es dir bringen
  - soll ich die lampe einschalten
  - welche meinst du
  - sag bescheid, wenn du etwas brauchst
  - die tasse steht auf dem tisch
  - ja, es ist in der küche
  - ich weiß nicht, wo es ist
  - ich konnte es nicht aufheben
  - das kann ich leider nicht
  - das tut mir leid
  - das klingt wunderbar
  - ich helfe gern
  - paris ist die hauptstadt von frankreich

# Without the embedded model, these are all the talk that the robot has.
replies:
  - ["Hallo!", "Hallo! Was kann ich für dich tun?"]
  - ["Guten Morgen!", "Guten Morgen! Was kann ich für dich tun?"]
  - ["Wie geht es dir?", "Sehr gut, danke."]
  - ["Wie heißt du?", "Ich heiße Rapport."]
  - ["Wer bist du?", "Ich bin Rapport, ein Roboter."]
  - ["Was kannst du?", "Auf Deutsch verstehe ich einfache Aufträge und Fragen, etwa wo etwas ist."]
  - ["Danke schön!", "Gern geschehen."]
  - ["Tschüss!", "Bis bald!"]
