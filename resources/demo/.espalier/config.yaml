checks:
  test: node --test
agents:
  scripted: { command: [node, .espalier/agent.js] }
  scripted-adviser: { command: [node, .espalier/agent.js] }
roles:
  lead: scripted
  worker: scripted
  adviser: scripted-adviser
sandbox:
  env: [DEMO_PACE_MS]
