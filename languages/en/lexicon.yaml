# A language's words for the world's labels and colours, and how they change in a sentence. Labels are
# English, so English needs none of this. languages/de/lexicon.yaml is a whole example.

# For each label or alias, its nouns as word/gender/plural. The robot says the first, and understands all.
# The gender "pl" is a plural.
nouns: {}
# For each colour, its adjectives with no ending.
colours: {}
# Labels of furniture that things are "in", whatever its form.
inside: []

# For each form and gender: [article, adjective's ending, noun's ending]. A name comes in the form `the`,
# and {object:dat} in any phrase puts it in the form `dat`. Code also asks for `bare`, with no article,
# `a`, and `counted`, which follows a number.
forms: {}
# A noun that ends in one of these takes no ending.
unchanged: []
# The gender of a noun that is not listed, and does not end in one that is. "" fits any.
genderByEnding: {}
# {object:ist} gives the verb "ist" itself, or what is listed here for the name's gender.
agreement: {}
# The forms and verbs of the phrase `you`.
pronouns: {}
# Neighbours that melt into one word.
contractions: {}
capitalNouns: false
