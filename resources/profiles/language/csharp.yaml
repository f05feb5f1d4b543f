description: C#
markers: ['*.sln', '*.slnx', '*.csproj']
files: ['**/*.cs']
mutation: blocking
