description: A page that is mostly read on phones
viewports: [320x568, 768x1024, 1440x900]
target_size: 44
guidance: >-
  Put one main action on the first screen. Let pictures and headings shrink with the page.
