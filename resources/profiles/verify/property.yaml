description: A rule that holds for every input
floor: 80
min_mutants: 1
guidance: >-
  Test the rule on many generated inputs, from a fixed seed, and keep each counterexample as a test of its own.
