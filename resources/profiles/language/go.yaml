description: Go
markers: [go.mod]
files: ['**/*.go']
mutation: advisory
