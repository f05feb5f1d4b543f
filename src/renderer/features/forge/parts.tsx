import type { ReactNode } from 'react';
import { desktop } from '../../app/connection.ts';
import { attempt } from '../../app/notices.tsx';

export function WebLink({ url, children }: { url: string; children: ReactNode }): ReactNode {
  return (
    <button type="button" className="link" title={url} onClick={() => attempt(() => desktop.openLink(url))}>
      {children}
    </button>
  );
}

interface CheckboxProps {
  isChecked: boolean;
  required?: boolean;
  onChange: (isChecked: boolean) => void;
  children: ReactNode;
}

export function Checkbox({ isChecked, required, onChange, children }: CheckboxProps): ReactNode {
  return (
    <label className="flex items-center gap-2">
      <input
        type="checkbox"
        className="outline-offset-2"
        required={required}
        checked={isChecked}
        onChange={({ target }) => onChange(target.checked)}
      />
      {children}
    </label>
  );
}
