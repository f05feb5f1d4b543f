description: Behaviour that a simpler model predicts
floor: 70
min_mutants: 1
guidance: >-
  Run the same sequences of operations on the code and on a simple model, and compare them after each step.
