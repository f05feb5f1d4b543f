description: Java and Kotlin
markers: [pom.xml, build.gradle, build.gradle.kts]
files: ['**/*.{java,kt}']
mutation: blocking
