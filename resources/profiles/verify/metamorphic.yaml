description: Results with no known right answer
floor: 65
min_mutants: 1
guidance: >-
  Change the input in a way whose effect on the result is known, and test for that effect.
