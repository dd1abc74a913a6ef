# What the local models need for this language.

# The Piper voice, unless the configuration names another.
voice: en_US-ljspeech-medium
# Words that the recogniser takes the speech to follow. These took about a fifth off its errors.
recogniserPrompt: Voice commands.
# Whether the embedded language model may read and speak this language. If not, recall works alone.
embeddedModel: true
# How alike in meaning a word must be to a sample in hazards.yaml to be of its kind, under the embedder.
# Left out, only the samples themselves count, since the multilingual embedder blurs single words.
kinFrom: 0.68
