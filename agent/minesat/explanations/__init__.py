"""Steps, proofs and guesses for people: `words/` has the sentences, `drawing/` the pictures."""
