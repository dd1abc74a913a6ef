and: und
more: "{count} weitere"

inView: Ich sehe {things:acc}.
nothingInView: Ich sehe nichts, was ich kenne.
noCamera: Ich habe keine Kamera.
noPicture: Meine Kamera schickt mir keine Bilder.
noSuchPicture: Ich habe kein Bild namens {label}.
scan.left: "Links von mir: {account}"
scan.right: "Rechts von mir: {account}"
scan.ahead: "Vor mir: {account}"

spotted: Ja. {fact}
searchLoading: Ich lade noch, was ich brauche, um {object:acc} zu suchen. Bitte in einer Minute noch einmal fragen.
notInView: Ich sehe {object:acc} nicht.
notFound: Ich habe mich umgesehen, aber {object:acc} nicht entdeckt.

"yes": Ja, das {object:ist} {object}.
"no": Nein, das {object:ist} {object}.
itIs: Es {object:ist} {object}.
thatIs: Das {object:ist} {object}.

is: "{object} {object:ist} {traits}."
colourQuestion: Welche Farbe hat {object}?
looks: "{object} {object:sieht} {traits} aus."
unseen.colour: Ich kenne die Farbe von {object:dat} nicht.
unseen.size: Ich habe {object:acc} nicht durch eine Kamera gesehen und kenne die Größe nicht.
unseen.shape: Ich habe {object:acc} nicht durch eine Kamera gesehen und kenne die Form nicht.
unseen.looks: Ich weiß nicht, wie {object} {object:aussieht}.
bigger: Von hier aus {bigger:wirkt} {bigger} größer als {smaller}.
sameSize: Von hier aus wirken sie etwa gleich groß.
incomparable: Dafür müsste ich beide mit derselben Kamera sehen.

learnAsk: Soll ich mir {object:acc} als „{name}“ merken?
learnShownAsk: Soll ich mir das, was du mir zeigst, als „{name}“ merken?
unlearnAsk: Soll ich vergessen, was mir als „{name}“ beigebracht wurde?
learned: Gut, das merke ich mir als „{name}“.
nothingShown: Ich erkenne nicht, was du mir zeigst. Halte es in die Mitte meines Blickfelds.
nothingLookedAt: Schau es an, während du mir den Namen sagst.
unlearned: Ich habe „{name}“ vergessen.
neverLearned: Niemand hat mir „{name}“ beigebracht.
