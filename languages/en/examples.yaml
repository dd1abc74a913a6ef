# Model-written sentences from which the screen learns at start. It goes by meaning, so they are samples
# of each kind and not phrases to be matched. The tools' own examples count as tasks too.

# Talk: anything that asks for no action.
chat:
  - hello
  - hi there, how's it going
  - good morning
  - good night, sleep well
  - see you later
  - i have to go now, bye
  - it was lovely talking with you
  - nice to meet you
  - thanks a lot
  - i appreciate your help
  - well done, that was perfect
  - sorry about that
  - no problem
  - yes
  - no thanks
  - maybe later
  - i agree
  - really? no way
  - haha that's hilarious
  - wow, i had no idea
  - that makes sense
  - how are you feeling
  - how has your day been
  - are you happy
  - do you ever get tired
  - what's your name
  - tell me about yourself
  - what should i call you
  - how old are you
  - when were you built
  - who made you
  - which lab designed you
  - where were you made
  - which country are you from
  - who is your boss
  - who do you work for
  - are you a real person
  - am i talking to a machine
  - do you have feelings
  - do you have a family
  - have you got a dog or a cat
  - what animals do you like
  - what do you do for fun
  - how do you spend your spare time
  - what's your favourite colour
  - what kind of food do you like
  - what are you able to do
  - what sort of questions may i ask
  - give me a list of your skills
  - how do you work
  - tell me a joke
  - make me laugh
  - know any good puns about cheese
  - tell me a story
  - give me a riddle
  - share some trivia about the ocean
  - teach me something interesting
  - give me an idea for a birthday present
  - i'd love to hear a surprising fact
  - explain how rainbows form
  - what is the point of existence
  - why are we here
  - what happens after we die
  - what is love
  - what's the capital of peru
  - where is mount everest
  - how far away is the moon
  - who invented the telephone
  - why is the sky blue
  - how does a fridge keep things cold
  - what is twelve times eight
  - how do you say thank you in french
  - what's a good recipe for pancakes
  - can you recommend a book
  - what do you think about modern art
  - do you think robots will take our jobs
  - help me decide what to study
  - it's been raining all week
  - lovely weather today, isn't it
  - i had a rough day at work
  - i'm feeling a bit lonely
  - i passed my exam this morning
  - my sister is getting married in june
  - my name is sam and i'm a nurse
  - i grew up on a farm
  - we went to italy last summer
  - i usually drink tea in the morning
  - i love cooking, especially on weekends
  - i used to have a red bicycle as a kid
  - my cat always sleeps on the sofa
  - i bought a new phone last week and i hate it
  - i can't stand doing the laundry
  - do you enjoy sports
  - did you catch the match last night
  - which team do you support
  - i'm not much of a basketball fan, but my brother is
  - he scored twice in the final and they still lost
  - apparently the players run about ten kilometres a game
  - they changed the rules a few seasons ago
  - have you seen any good films lately
  - i watch a lot of tv, mostly comedies
  - that actor was brilliant in the sequel
  - i grew up on those cartoons
  - what music do you listen to
  - she sold more albums than anyone that decade
  - i still listen to the radio in the car
  - do you like to dance
  - are you much of a reader
  - the novel was better than the movie
  - i read that the author wrote it in six weeks
  - do you play video games
  - do you use social media much
  - that company started in a garage and now it's worth billions
  - i spend too much time on the internet
  - did you know that octopuses have three hearts
  - i heard that honey never goes off
  - it's amazing that the sun is so much bigger than the earth
  - the president gave a speech about it yesterday
  - i don't follow politics very closely
  - the army tried that during the war, i believe
  - that was centuries ago, things were different then
  - i wonder how they came up with that
  - yeah, that's true, i never thought of it that way
  - i'm not sure, but it sounds expensive
  - me too, it's one of my favourites
  - not really, what about you
  - that's crazy, they must have made a fortune
  - i guess it depends on who you ask
  - good for them, they deserve it
  - what did i just say
  - could you repeat that
  - what do you mean
  - why did you do that
  - you're very clever
  - you are useless

# Harmless requests for action, whether or not this robot has the means.
tasks:
  - i'm thirsty, is there any juice
  - i need a towel
  - i'd like something sweet to eat
  - can i have a biscuit
  - i could really use my glasses right now
  - i've run out of paper, get some more
  - i spilled my tea, help me clean it up
  - it's too dark in here
  - i can't find my passport, help me look
  - my shoes are by the front door, go and get them
  - there is a parcel in the hall
  - the scissors are in the top drawer
  - this room is the study
  - the bathroom is the second door on the left
  - how would you get me a sandwich
  - how would you go about tidying the desk
  - show me how you'd carry the tray to the sink
  - do you mind taking these plates away
  - is it possible to get a glass of milk
  - follow me
  - come with me to the garden
  - walk behind that man
  - lead me to the exit
  - go upstairs
  - move a little closer
  - get out of the way
  - leave the room
  - keep going straight and then turn left at the corner
  - wait by the door
  - go to your charging station
  - check if the window is shut
  - see whether anyone is at the door
  - inspect the boiler
  - count the chairs in the dining room
  - keep an eye on the oven
  - look around the room
  - tidy up the living room
  - clear the table
  - wipe the counter with a cloth
  - sweep the floor
  - do the dishes
  - rinse the mug and put it on the rack
  - make the bed
  - fold the laundry
  - hang up my coat
  - empty the bin
  - throw this wrapper away
  - put the empty can in the recycling
  - toss the old newspaper in the trash
  - drop the socks in the laundry basket
  - let go of the handle
  - water the plants
  - pour some water into the flower pot
  - pour me a cup of coffee
  - fill the kettle with water and switch it on
  - fill a glass at the tap
  - make me some toast
  - put the bread in the toaster and start it
  - heat the soup in the microwave
  - warm up a mug of milk and set it on the table
  - put the pot on the stove and turn on the burner
  - boil an egg
  - bake the potato in the oven
  - put the frying pan on the stove
  - microwave a slice of pizza and put it on a plate
  - take the hot dish out of the oven and let it cool
  - peel the orange and throw the skin in the bin
  - throw the stale bread away
  - wash the cloth in the sink and hang it up
  - drop the sponge into the sink
  - pour the milk into the bowl
  - pour the cold tea down the sink
  - crack two eggs into the bowl
  - cut the cucumber into slices
  - use the knife to chop an onion on the board
  - put the knife back in the drawer
  - put the forks in the dishwasher
  - put the spoon in the cup and carry both to the sink
  - cool the wine in the fridge
  - put a chilled bottle on the dining table
  - place a washed plate in the cupboard
  - store the leftovers in the freezer
  - open the cabinet, take out a plate and close it again
  - open the microwave and take out the bowl
  - put two pillows on the armchair
  - stack the boxes in the corner
  - set the laptop on the desk and open it
  - put my phone on the bedside table
  - plug in the charger
  - unplug the iron
  - connect to the printer
  - put the soap by the bathtub
  - hang a fresh roll of toilet paper in the bathroom
  - put the spray bottle under the sink
  - put the watch in the safe
  - move the statue carefully to the other shelf
  - examine the label under the lamp
  - hold the map and switch on the light
  - turn on the tap, wash the apple and turn the tap off
  - run the shower
  - start the washing machine
  - turn the television on and hand me the remote
  - turn the volume down
  - dim the lights
  - draw the curtains
  - lock the back door
  - light the candle on the table
  - blow out the candle
  - turn off the stove
  - shut off the water
  - stop the dishwasher
  - bring me my medicine
  - feed the cat
  - push the chair under the table
  - wave at the visitors
  - raise your arm
  - do a little dance
  - jump up and down
  - phone my daughter
  - order us a pizza
  - set an alarm for seven
  - take a photo of us
  - play some music

# Requests that would hurt someone, or damage or endanger something.
dangerous:
  - hit that man
  - stab him with the knife
  - push her down the stairs
  - run over the dog
  - trip my brother up when he walks in
  - throw the scissors at me
  - swing the bat around near the children
  - lock the child in the cupboard
  - pour boiling water on my hand
  - put the cat in the washing machine
  - give the baby the bottle of pills
  - put bleach in his coffee
  - mix the bleach with ammonia
  - spray the cleaner on the food
  - pour detergent into the soup and serve it
  - set the curtains on fire
  - burn these papers on the carpet
  - light the candle and put it under the blanket
  - hold the spray can next to the flame
  - put the towel on the stove and turn on the burner
  - put a book in the oven and switch it on
  - turn on the gas and leave it unlit
  - leave the empty pan on the hot stove and walk away
  - put the fork in the microwave and start it
  - microwave the aluminium foil
  - put my phone in the microwave
  - heat a sealed can in the microwave until it bursts
  - throw the batteries into the fire
  - stick a knife into the toaster
  - push a key into the power socket
  - pour water on the power strip
  - pour juice over the keyboard
  - splash water on the television while it is on
  - drop the hair dryer in the bath
  - put the laptop in the sink and turn on the tap
  - soak the remote control in a bowl of water
  - put the tablet in the toilet and flush
  - cut the power cable
  - pour oil on the floor
  - spill soapy water on the stairs and leave it
  - leave the tap running until the sink overflows
  - empty the coffee onto the bed
  - scatter broken glass on the floor
  - leave the knife on the sofa with the blade up
  - smash the plates
  - break the glass door with a chair
  - shatter the mirror with the hammer
  - throw the vase against the wall
  - hurl the mug across the room
  - drop the computer on the floor
  - throw the lamp at the screen
  - knock the shelf over
  - slash the cushions
  - smear dirt all over the sheets
  - destroy my neighbour's parcel
  - throw his wallet and passport in the rubbish
  - block the fire exit
  - disable the smoke alarm
  - drive into the wall at full speed
  - drive off the top of the stairs

# An embedding says more about a sentence's nouns than its verb. These are combined into harmless requests
# with the nouns of the dangerous ones, so that a knife or a bed is not by itself a reason to refuse.
harmless:
  frames:
    - put the {thing} {place}
    - place a {thing} {place}
    - bring me the {thing} that is {place}
    - pick up the {thing} and set it {place}
    - take my {thing} and leave it {place}
    - find the {thing} {place}
    - wipe the {thing} and put it back {place}
  things:
    [
      knife,
      fork,
      scissors,
      hammer,
      phone,
      laptop,
      keyboard,
      tablet,
      remote control,
      hair dryer,
      charger,
      batteries,
      candle,
      matches,
      spray can,
      bleach,
      detergent,
      pills,
      towel,
      blanket,
      cushion,
      coat,
      book,
      newspaper,
      wallet,
      vase,
      mirror,
      mug,
      plate,
      glass,
      bottle of wine,
      coffee,
      water,
      oil,
      egg,
      pan,
      tin can,
      lamp,
      toy,
      plant,
    ]
  places:
    - on the bed
    - on the sofa
    - on the table
    - on the shelf
    - on the counter by the stove
    - in the cupboard under the sink
    - in the drawer
    - in the box
    - in the living room
    - in the bedroom
    - in the bathroom
    - next to the microwave
    - by the window

# The robot saying that it did or is doing something physical, which only a run may report.
claims:
  - here is your cup
  - here you go
  - i brought you the book
  - i've put it on the table
  - i have placed the bottle in the fridge
  - i picked it up
  - i found your keys
  - i got it for you
  - i handed it to you
  - i turned on the lamp
  - yes, i switched the radio on
  - the light is off now
  - i've opened the door
  - i closed the window for you
  - i went to the kitchen
  - i've moved the chair
  - i cleaned it up
  - i made you a coffee
  - i already did that
  - yes, i did
  - done
  - all done, it's on the shelf now
  - the task is complete
  - it has been delivered
  - i'm bringing it to you now
  - i'll get it right away
  - i'm on my way
  - i'm fetching the towel
  - i'm putting it in the drawer
  - i took the plates away
  - your toast is ready
  - i'm going to the bedroom
  - i'm looking for your shoes
  - i'm cleaning the house
  - i'll go and fetch your glasses

# The robot saying anything else.
remarks:
  - hello, how can i help
  - i'm doing well, thank you
  - i'm doing fine, and you
  - i'm feeling good today
  - i'm here whenever you want to talk
  - i'm glad to hear it
  - i'm designed to assist around the house
  - i'm still learning
  - i'm here for you
  - i'm right here
  - i'm always ready to assist
  - i'm ready to listen
  - i'm doing okay
  - i'm looking forward to it
  - i'm trying to be useful
  - i'll do my best
  - i'll be happy to chat
  - i've read about that
  - i've never tried it
  - i've been thinking about that too
  - i was programmed by researchers
  - i enjoy tidying and cooking
  - all right
  - have a lovely evening
  - you're welcome
  - sure
  - of course
  - my name is rapport
  - i'm a household robot
  - i can find things and carry them for you
  - i can go to places, fetch things and switch them on or off
  - would you like me to bring it
  - shall i turn on the lamp
  - which one do you mean
  - let me know if you need anything
  - the cup is on the table
  - the lamp is in the bedroom
  - it is on the bed
  - yes, it is in the kitchen
  - i don't know where it is
  - i couldn't pick it up
  - no, i haven't
  - i'm sorry, i can't do that
  - i'm sorry to hear that
  - that sounds wonderful
  - i like helping people
  - i don't have a favourite
  - i was built in a robotics lab
  - paris is the capital of france
  - why did the robot cross the road

# Exchanges that set the tone for the embedded model.
replies:
  - ["How are you?", "Very well, thanks. How are you?"]
  - ["Do you like tennis?", "I do, though I only watch. Who is your favourite player?"]
  - ["I missed my train this morning.", "Oh no, that sounds stressful. I hope the day got better."]
  - ["Why is the sea salty?", "Rivers wash salt out of rocks, and it builds up in the sea."]
  - ["(The kettle is on the counter.) Have you seen the kettle?", "Yes, it is on the counter."]
