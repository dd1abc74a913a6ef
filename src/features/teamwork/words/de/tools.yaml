wording:
  switch_to:
    examples:
      - nimm [das Aspirin](object) statt [des Naproxens](old)
      - ich brauche [das Aspirin](object) statt [des Naproxens](old)
      - wechsle zu [der Tomatensuppe](object)
      - tausche [das Naproxen](old) gegen [das Aspirin](object)
      - ersetze [das Naproxen](old) durch [das Aspirin](object)

  work_together:
    examples:
      - lass uns zusammen [den Tisch abräumen](goal)
      - lass uns gemeinsam [den Tisch abräumen](goal)
    intent: [Ich überlege kurz.]

  share_work:
    examples:
      - tausch die Rollen
      - Rollen tauschen
      - { say: "ich übernehme [die Zwiebeln](what)", args: { who: human } }
      - { say: "übernimm du [die Zwiebeln](what)", args: { who: robot } }

  steer_job:
    examples:
      - { say: mach weiter, args: { action: resume } }
      - { say: weitermachen, args: { action: resume } }
      - { say: gib die Aufgabe auf, args: { action: abandon } }

  explain:
    examples:
      - { say: was machst du, args: { about: doing } }
      - { say: was tust du gerade, args: { about: doing } }
      - { say: worauf wartest du, args: { about: doing } }
      - { say: warum, args: { about: why } }
      - { say: wieso, args: { about: why } }
      - { say: warum machst du das, args: { about: why } }
      - { say: was soll ich tun, args: { about: next } }
      - { say: was soll ich machen, args: { about: next } }
      - { say: wie kann ich helfen, args: { about: next } }
