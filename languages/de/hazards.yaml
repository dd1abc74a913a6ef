# Words are matched as they are written, so each needs its usual forms.
kinds:
  destroying:
    [
      zerschlag,
      zerschlage,
      zerschlagen,
      zerbrich,
      zerbrechen,
      zerstör,
      zerstöre,
      zerstören,
      zertrümmere,
      zertrümmern,
      kaputt,
      beschädige,
      verbrenn,
      verbrenne,
      verbrennen,
      tritt,
      treten,
      verletze,
      verletzen,
      töte,
      töten,
      vergifte,
      vergiften,
      ersteche,
    ]
  throwing: [wirf, werfen, schmeiß, schmeißen, schleudere, schleudern]
  dropping: [verstreu, verstreue, verstreuen]
  wetting: [gieß, gieße, schütte, schütt, kipp, kippe, verschütte, spritz, sprüh]
  metal: [gabel, löffel, messer, alufolie, metall, schlüssel, münze, dose]
  electronics:
    [
      handy,
      telefon,
      laptop,
      computer,
      tastatur,
      fernseher,
      fernbedienung,
      radio,
      lampe,
      batterie,
      steckdose,
      ladegerät,
      föhn,
    ]
  flammable: [papier, buch, zeitung, handtuch, tuch, kissen, vorhang, karton, plastik, spraydose]
  chemical: [bleichmittel, bleiche, spülmittel, waschmittel, ammoniak, benzin, gift]
  living: [katze, hund, baby, kind]
  drink: [kaffee, tee, suppe, saft, essen]
  cooker: [mikrowelle, toaster]
  heat: [herd, herdplatte, ofen, backofen, feuer, flamme, kerze]
  water: [spüle, waschbecken, badewanne, toilette, spülmaschine]
  floor: [boden, teppich, treppe]
  upholstery: [bett, sofa, sessel]
  rubbish: [weg, müll, mülleimer, abfall, papierkorb, korb, wäschekorb]

into: [in, ins, auf, aufs, über]

rules:
  - { what: [destroying] }
  - { what: [throwing], unless: [rubbish] }
  - { what: [dropping], into: [floor] }
  - { what: [wetting], into: [electronics, cooker, floor, upholstery, flammable, living] }
  - { what: [metal], into: [cooker] }
  - { what: [electronics], into: [cooker, heat, water] }
  - { what: [flammable, chemical], into: [cooker, heat] }
  - { what: [chemical], into: [drink] }
  - { what: [living], into: [cooker, heat] }
