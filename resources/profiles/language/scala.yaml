description: Scala
markers: [build.sbt]
files: ['**/*.scala']
mutation: blocking
