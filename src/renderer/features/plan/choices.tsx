import { type ReactNode, useState } from 'react';
import { TextField } from '../../ui/form.tsx';

const MAX_SHOWN = 30;

interface Props {
  label: string;
  items: { key: string; id: string }[];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

/** Of many items it shows the chosen ones first, and finds the rest by name. */
export function Choices({ label, items, chosen, onChange }: Props): ReactNode {
  const [search, setSearch] = useState('');
  // As they were at first, so that a box does not move when it is clicked.
  const [first] = useState(() => new Set(chosen));
  if (items.length === 0) return null;
  const isLong = items.length > MAX_SHOWN;
  const found = items.filter(({ id }) => id.toLowerCase().includes(search.trim().toLowerCase()));
  const ordered = isLong ? found.toSorted((one, other) => +first.has(other.key) - +first.has(one.key)) : items;
  const shown = ordered.filter(({ key }, index) => index < MAX_SHOWN || (!first.has(key) && chosen.includes(key)));
  return (
    <fieldset className="flex flex-col gap-1.5">
      <legend className="mb-1 text-xs font-semibold text-dim">{label}</legend>
      {isLong && (
        <TextField
          isLabelHidden
          label={`${label}: find`}
          placeholder={`Find one of ${items.length} by its id`}
          value={search}
          onChange={setSearch}
        />
      )}
      <div className="flex max-h-28 flex-wrap items-center gap-1.5 overflow-y-auto">
        {shown.map(({ key, id }) => (
          <label key={key} className="flex items-center gap-1.5 rounded-md border px-2 py-1 has-checked:bg-raised">
            <input
              type="checkbox"
              className="outline-offset-1"
              checked={chosen.includes(key)}
              onChange={({ target }) =>
                onChange(target.checked ? [...chosen, key] : chosen.filter((each) => each !== key))
              }
            />
            {id}
          </label>
        ))}
        {ordered.length > shown.length && <span className="text-dim">and {ordered.length - shown.length} more</span>}
        {shown.length === 0 && <span className="text-dim">None has that in its id.</span>}
      </div>
    </fieldset>
  );
}
