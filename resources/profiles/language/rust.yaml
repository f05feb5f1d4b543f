description: Rust
markers: [Cargo.toml]
files: ['**/*.rs']
mutation: blocking
