// Sign-in, issues, and a run’s way to its remote and its pull request.

export const forgeInputs = {};

export interface ForgeOutputs {}
