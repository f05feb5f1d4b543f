description: Many figures at once, on a wide screen
viewports: [1024x768, 1440x900]
target_size: 24
guidance: >-
  Put the figure that matters most first. Align numbers on the right, and let a wide table scroll inside its own box.
