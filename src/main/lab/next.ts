export function next(): never {
  throw new Error('This build cannot run a lab.');
}
