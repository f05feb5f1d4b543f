// Babysitting pull requests.

export const pullInputs = {};

export interface PullOutputs {}
