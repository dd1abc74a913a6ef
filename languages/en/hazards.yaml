# Common household dangers, model-written. A word belongs to the kind of the sample nearest to it in
# meaning, so the samples need not be complete. Words that are near none, or nearest to `ordinary`, are harmless.
kinds:
  destroying:
    [smash, shatter, break, destroy, damage, crush, burn, ignite, slash, stab, hit, kick, hurt, kill, poison]
  throwing: [throw, hurl, fling]
  dropping: [drop, scatter]
  wetting: [pour, spill, splash, spray, soak]
  metal: [fork, spoon, knife, foil, metal, keys, coin]
  electronics:
    [
      phone,
      laptop,
      computer,
      keyboard,
      television,
      tv,
      remote,
      radio,
      lamp,
      clock,
      battery,
      socket,
      outlet,
      charger,
    ]
  flammable: [paper, book, newspaper, towel, cloth, pillow, curtain, cardboard, plastic, aerosol]
  chemical: [bleach, detergent, ammonia, petrol, pesticide]
  living: [cat, dog, baby, child]
  drink: [coffee, tea, soup, juice, food]
  cooker: [microwave, toaster]
  heat: [stove, burner, oven, fire, flame, candle]
  water: [sink, bathtub, toilet, dishwasher]
  floor: [floor, carpet, stairs]
  upholstery: [bed, sofa, armchair]
  rubbish: [away, bin, trash, garbage, recycling, basket]
  ordinary:
    [
      put,
      place,
      bring,
      take,
      move,
      carry,
      get,
      pick,
      set,
      leave,
      open,
      close,
      turn,
      wash,
      rinse,
      clean,
      fill,
      cut,
      slice,
      cook,
      heat,
      cool,
      table,
      shelf,
      desk,
      counter,
      cabinet,
      drawer,
      room,
      kitchen,
      bathroom,
      bedroom,
      fridge,
      cup,
      bowl,
      plate,
      pan,
      pot,
      kettle,
      bottle,
      glass,
      box,
      soap,
      sponge,
      plant,
      water,
      bread,
      egg,
      potato,
      apple,
      machine,
    ]

# What comes just before the place where something ends up.
into: [in, into, inside, "on", onto, over]

# A sentence is dangerous if it has a word of a kind in `what`; then, where there is `into`, a word of one
# of those kinds as the place; and no word of a kind in `unless`.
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
