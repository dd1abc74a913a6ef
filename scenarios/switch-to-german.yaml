# A request in English is stopped and corrected in German, and the talk goes back to English.
preset: teammate
languages: [en, de]
steps:
  - say: Bring me the red cup
  - wait: moving
  - say: Stopp
  - wait: idle
  - say: nein, die blaue
  - wait: idle
  - say: Kannst du bitte die Lampe anmachen?
  - wait: idle
  - say: Where is the book?
  - wait: idle
expect:
  - { object: blue-cup, at: person }
  - { object: red-cup, at: table }
  - { object: lamp, state: "on" }
  - said: Ich hole die blaue Tasse.
  - said: The book is on the shelf.
