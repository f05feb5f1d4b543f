import type { ReactNode } from 'react';
import type { ChangedFile } from '#shared/review';
import { LineCounts } from '../../ui/text.tsx';

export function FileCounts({ file }: { file: ChangedFile }): ReactNode {
  if (file.added + file.removed > 0) return <LineCounts {...file} />;
  return <span className="shrink-0 text-xs text-dim">{file.binary ? 'binary' : file.status}</span>;
}
