// A task's folder is `tasks/MM-DD-slug`, and once it is archived `tasks/archive/YYYY-MM/MM-DD-slug`.

/** YYYY-MM-DD, where the user is. */
export function localDate(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function slugOf(name: string): string {
  return name.replace(/^\d\d-\d\d-(?=.)/, '');
}

/** The name of an archived task is never used again, so `taken` must hold those too. */
export function freeName(wanted: string, taken: ReadonlySet<string>): string {
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted}-${number}`;
  return name;
}

export function activePath(folder: string, name: string): string {
  return `${folder}/tasks/${name}`;
}

export function archivePath(folder: string, name: string, date: string): string {
  return `${folder}/tasks/archive/${date.slice(0, 7)}/${name}`;
}
