description: Behaviour that changes at a limit
floor: 75
min_mutants: 1
guidance: >-
  Test each limit at its value, just under it and just over it, and test the empty and the largest input.
