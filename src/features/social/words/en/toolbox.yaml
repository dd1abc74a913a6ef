# The social preset's tools and games. `wording` is as in tools.yaml.
wording:
  date_time:
    examples:
      - { say: what time is it, args: { what: time } }
      - { say: what's the time, args: { what: time } }
      - { say: what is the time, args: { what: time } }
      - { say: tell me the time, args: { what: time } }
      - { say: do you know what time it is, args: { what: time } }
      - { say: "what time is it in [tokyo](where)", args: { what: time } }
      - { say: "what's the time in [new york](where)", args: { what: time } }
      - { say: do you have the time, args: { what: time } }
      - { say: how late is it, args: { what: time } }
      - { say: what day of the week is it, args: { what: date } }
      - { say: what day is it, args: { what: date } }
      - { say: what day is it today, args: { what: date } }
      - { say: what's the date, args: { what: date } }
      - { say: what is the date today, args: { what: date } }
      - { say: what is today's date, args: { what: date } }
      - { say: what's today's date, args: { what: date } }
      - { say: what year is it, args: { what: date } }
  joke:
    examples:
      - tell me a joke
      - tell a joke
      - tell me another joke
      - do you know any jokes
      - do you know a good joke
      - say something funny
      - make me laugh
  play_melody:
    examples:
      - play a melody
      - play a tune
      - play me a song
      - play some music
      - sing me something
      - { say: play happy birthday, args: { tune: birthday } }
      - { say: sing happy birthday, args: { tune: birthday } }
      - { say: play twinkle twinkle little star, args: { tune: twinkle } }
      - { say: play ode to joy, args: { tune: ode } }
      - { say: play a scale, args: { tune: scale } }
    intent: [Here is a tune.]
  approach:
    examples:
      - approach me
      - approach the person
      - go to the nearest person
      - come up to me
    intent: ["Going to {name}.", Coming to you.]
    report: [Here I am.]
  follow:
    examples:
      - follow me
      - come with me
      - come along
      - walk with me
      - stay behind me
      - follow me at [2](gapM) metres
    intent: [I'll follow you until you say stop.]
    report: [I'll wait here.]
  play_game:
    examples:
      - { say: play tic-tac-toe, args: { game: tic-tac-toe } }
      - { say: play tic tac toe, args: { game: tic-tac-toe } }
      - { say: play noughts and crosses, args: { game: tic-tac-toe } }
      - { say: play a game, args: { game: tic-tac-toe } }
      - { say: play memory, args: { game: memory } }
      - { say: play a memory game, args: { game: memory } }
      - { say: play the memory game, args: { game: memory } }
      - { say: start a game of memory, args: { game: memory } }
      - { say: play pairs, args: { game: memory } }
      - { say: play an easy memory game, args: { game: memory, level: easy } }
      - { say: play a hard memory game, args: { game: memory, level: hard } }
      - { say: play a quiz, args: { game: quiz } }
      - { say: start a quiz, args: { game: quiz } }
      - { say: quiz me, args: { game: quiz } }
      - { say: ask me some trivia questions, args: { game: quiz } }
      - { say: play a drawing game, args: { game: drawing } }
      - { say: play the drawing game, args: { game: drawing } }
      - { say: i want to draw, args: { game: drawing } }
  look_at_drawing:
    examples: [guess what i drew, what did i draw, look at my drawing, guess my drawing]
  close_screen:
    examples: [end the game, close the game, quit the game, close the video, clear the screen, i give up]

phrases:
  time: It's {time}.
  timeThere: It's {time} in {where}.
  date: It's {date}.
  dateThere: It's {date} in {where}.
  noZone: I don't know the time zone of {where}. Name a large city near it.
  nobodyThere: I can't see anybody to go to.
  notSeen: I can't see {name}.
  lostYou: I've lost sight of you.
  blocked: A move was blocked. The robot took a picture, which shows this. {account} Say briefly what is in the way.
  blockedQuestion: What is in the way?
  blockedLine: I had a look. {account}

  # The lists of words here have commas between them, and spaces between words that mean the same row or column.
  game.fillers: i, i'll, take, choose, pick, play, put, it, my, x, mark, the, in, on, at, square, number, card, cards, and, turn, over, flip, corner, is, it's, answer, say, think, option, please
  game.none: We aren't playing anything.
  game.unclear: I didn't get which one you mean.
  game.closed: All right, that's closed.
  game.closedNote: The person closed what was on the screen.
  game.note: In the game on the screen, this happened. Tell the person, briefly. {line}
  game.context: "{title} is on the screen. {state} Pass the person's moves to game_move."

  noughts.title: Tic-tac-toe
  noughts.start: You're X, and you start. Tap a square, or say its number.
  noughts.rows: top upper up, middle, bottom lower down
  noughts.columns: left left-hand, middle, right right-hand
  noughts.centre: centre, center, middle
  noughts.cell: Square {number}
  noughts.marked: Square {number}, {mark}
  noughts.taken: That square is taken.
  noughts.mine: I take {number}. Your turn.
  noughts.won: Three in a row. You win!
  noughts.lost: I take {number}, and that's three in a row. I win!
  noughts.drawn: The board is full. It's a draw.
  noughts.state: "The squares, row by row: {board}."

  pairs.title: Memory
  pairs.start: Find the {pairs} pairs. Tap two cards, or say their numbers.
  pairs.names: star, heart, diamond, club, spade, sun, umbrella, note, plane, moon, flag, flower
  pairs.card: Card {number}
  pairs.shown: Card {number} is the {name}.
  pairs.open: That card is face up already.
  pairs.miss: The {first} and the {second}. No match.
  pairs.match: A pair! That's {found} of {pairs}.
  pairs.won: You found them all, in {moves} moves and {seconds} seconds!
  pairs.state: "{found} of {pairs} pairs, {moves} moves."

  quiz.title: Quiz
  quiz.letters: A, B, C, D
  quiz.right: Right!
  quiz.wrong: No, it's {answer}.
  quiz.place: Question {number} of {count}.
  quiz.score: You have {score} of {asked}.
  quiz.over: That's the end. You got {score} of {asked}.

  drawing.title: Drawing
  drawing.start: Draw something, and then ask me to guess.
  drawing.topic: Draw {topic}, and then ask me to look.
  drawing.state: Call look_at_drawing to see what the person has drawn.
  drawing.empty: You haven't drawn anything yet.
  drawing.guess: Is it {thing}?
  drawing.blind: I can see that you've drawn something, but I can't make out drawings. What is it?

jokes:
  - I asked the charger out. There was a spark, but it said that it felt used.
  - I tried to take a day off, but somebody switched me on again.
  - My wheels and I had an argument. We went round in circles.
  - I'm reading a book about stairs. I can't get past the first step.
  - I told the fridge a secret. It was very cool about it.
  - Why did the robot sit by the window? It wanted a better outlook on its updates.
  - I never get lost. I just make very detailed maps of the wrong room.
  - The vacuum cleaner and I have split up. It kept bringing up old dirt.
  - I wanted to be a baker, but I kept accepting all the cookies.
  - What do I do before a big talk? I take a deep byte.
  - The lamp asked me for advice. I told it to lighten up.
  - I have a photographic memory. Sadly, most of it is pictures of the ceiling.
  - I joined a band of household machines. The dishwasher is our heavy metal section.
  - My battery and I are alike. We both have a positive side, and it needs charging.
  - I entered a staring contest with a security camera. It has been three weeks.
  - Why am I so calm? Whatever happens, I have nerves of copper.

quiz:
  - [Which planet is closest to the sun?, Mercury, Venus, Mars, Jupiter]
  - [Which is the largest ocean?, Pacific, Atlantic, Indian, Arctic]
  - [Which gas do plants take in to grow?, Carbon dioxide, Oxygen, Helium, Hydrogen]
  - [What is the capital of Canada?, Ottawa, Toronto, Vancouver, Montreal]
  - [Which animal is the fastest on land?, Cheetah, Lion, Horse, Ostrich]
  - [Which metal is liquid in a warm room?, Mercury, Lead, Tin, Zinc]
  - [On which continent is the Sahara?, Africa, Asia, Australia, South America]
  - [Which colour do blue and yellow paint make?, Green, Purple, Orange, Brown]
  - [Which organ pumps the blood?, Heart, Liver, Lung, Kidney]
  - [Which language gave us the word robot?, Czech, Greek, Japanese, Latin]
  - [Which of these is a mammal?, Dolphin, Shark, Penguin, Turtle]
  - [Which shape has the most sides?, Octagon, Hexagon, Pentagon, Square]
  - [Which instrument has black and white keys?, Piano, Violin, Flute, Trumpet]
  - [Which river flows through Cairo?, Nile, Congo, Danube, Tigris]
  - [What do bees collect to make honey?, Nectar, Dew, Sap, Seeds]
