// The knowledge folder’s tasks and journal, and what a run adds to them.

export const taskInputs = {};

export interface TaskOutputs {}
