// The knowledge folder: its specs and workflow, and what agents are given of them.

export const knowledgeInputs = {};

export interface KnowledgeOutputs {}
