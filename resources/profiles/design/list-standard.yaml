description: A list to search, sort and open
guidance: >-
  Show the empty, loading and failed states. End a long value with an ellipsis, or wrap it.
