description: Long forms
viewports: [375x667, 768x1024, 1280x800]
guidance: >-
  Use one column, with a label above each field. Show an error beside its field, and keep what was typed.
