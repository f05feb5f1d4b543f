description: States, and the moves between them
floor: 72
min_mutants: 1
guidance: >-
  Test every allowed move, and that every other one is refused and changes nothing.
