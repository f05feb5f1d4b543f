export { createAgentProject as createClaudeProject } from './agent-project.ts';
