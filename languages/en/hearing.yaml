# What hearing needs to know of English. Case and punctuation do not count.

# A turn that ends in one of these is probably not over, so hearing waits longer.
# Words that also end commands ("turn it on", "bring me that", "put it in") do not belong here.
unfinished:
  [the, a, an, my, your, our, their, and, or, but, because, if, than, to, of, from, with, into, onto, at,
   for, towards, toward, between, beside, near, um, uh, er, erm, can you, could you, would you, will you,
   i want, i need, i would like, i'd like, i mean, bring me, give me, get me, fetch me, hand me, pass me]

# Phrases that often open a longer turn. A turn made only of these gets the same longer wait.
leadIns: ["no", well, so, actually, sorry, now, then, hey, robot, oh, also, please]

# Sounds that a recogniser writes down but that are not words. Alone or repeated, they are no turn.
noises:
  [ah, aah, agh, argh, aw, aww, eh, er, erm, ha, hah, haha, hahaha, heh, hehe, hm, ho, huh, m, oh, ooh, o, ow,
   ugh, uh, um, ahem, achoo, atchoo, pff, psst, sh, tsk, phew, whew, woo, whoo, woof, ruff, arf, meow, moo,
   wah, bam, bang, beep, boom, ding]

# What a recogniser trained on subtitles writes when it is given noise. Alone, these are a turn only
# when heard clearly.
inventions:
  [you, the, i, a, and, so, bye, bye bye, thank you, thanks, thank you very much, thanks for watching,
   thank you for watching, please subscribe, see you next time, the end, i'm sorry, oh my god, wow, whoa, yeah]
