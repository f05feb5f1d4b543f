question: Why are the monthly statements slow?
hypotheses:
  - { id: group-once, text: Every customer scans all the invoices }
  - { id: sort-in-place, text: Sorting copies the whole list }
  - { id: cache, text: The same statements are worked out again and again }
  - { id: smaller-month, text: The benchmark has more customers than a real month }
metric: { command: node bench.js, goal: min, runs: 7, name: Statements, unit: ms }
protect: [bench.js, test/**]
timeout: 5m
