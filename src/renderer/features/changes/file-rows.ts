import type { ChangedFile } from '#shared/review';

export type FileRow = { path: string; name: string; depth: number; file: ChangedFile | null };

interface Folder {
  folders: Map<string, Folder>;
  files: ChangedFile[];
}

/** The tree as rows, folders first. A folder that holds only one other shares its row. */
export function fileRows(files: ChangedFile[], closed: ReadonlySet<string>): FileRow[] {
  const rows: FileRow[] = [];
  const list = (folder: Folder, prefix: string, depth: number): void => {
    for (let [name, inner] of folder.folders) {
      while (inner.files.length === 0 && inner.folders.size === 1) {
        const [only] = [...inner.folders] as [[string, Folder]];
        [name, inner] = [`${name}/${only[0]}`, only[1]];
      }
      const path = `${prefix}${name}/`;
      rows.push({ path, name, depth, file: null });
      if (!closed.has(path)) list(inner, path, depth + 1);
    }
    for (const file of folder.files) rows.push({ path: file.path, name: file.path.slice(prefix.length), depth, file });
  };
  list(toTree(files), '', 0);
  return rows;
}

function toTree(files: ChangedFile[]): Folder {
  const root: Folder = { folders: new Map(), files: [] };
  for (const file of files) {
    let folder = root;
    for (const name of file.path.split('/').slice(0, -1)) {
      const inner = folder.folders.get(name) ?? { folders: new Map(), files: [] };
      folder.folders.set(name, inner);
      folder = inner;
    }
    folder.files.push(file);
  }
  return root;
}
