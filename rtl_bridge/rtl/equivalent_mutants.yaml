# Mutants of the built-in unit that nothing at its ports can tell from it; docs/mutation.md has the format.
# A language model reviewed and labelled them. No person has, and none is formally proved.
vusim: 1
equivalent:
