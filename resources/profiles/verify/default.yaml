description: A task whose criteria have no class
floor: 65
# A fixed typo yields a mutant or two, and their score says little.
min_mutants: 5
