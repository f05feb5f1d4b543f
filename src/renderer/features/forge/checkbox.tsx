import type { ReactNode } from 'react';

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
