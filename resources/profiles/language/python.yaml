description: Python
markers: [pyproject.toml, requirements.txt, setup.py]
files: ['**/*.py']
mutation: advisory
