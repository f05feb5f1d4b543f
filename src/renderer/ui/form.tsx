import { type ComponentProps, type ReactNode, useId } from 'react';

export function Form({
  onSubmit,
  ...rest
}: Omit<ComponentProps<'form'>, 'onSubmit'> & { onSubmit: () => void }): ReactNode {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
      {...rest}
    />
  );
}

interface FieldProps<Value extends string = string> {
  label: string;
  isLabelHidden?: boolean;
  hint?: string;
  value: Value;
  onChange: (value: Value) => void;
}

interface TextProps extends FieldProps {
  /** Makes it a text area, which grows from this many rows. */
  rows?: number;
  isCode?: boolean;
  required?: boolean;
  placeholder?: string;
}

export function TextField(props: TextProps): ReactNode {
  const { label, isLabelHidden, hint, value, onChange, rows, isCode, ...rest } = props;
  const Control = rows ? 'textarea' : 'input';
  return (
    <Labelled label={label} isLabelHidden={isLabelHidden} hint={hint}>
      {(ids) => (
        <Control
          {...ids}
          {...rest}
          style={rows ? { minHeight: `calc(${rows}lh + 14px)` } : undefined}
          value={value}
          onChange={({ target }) => onChange(target.value)}
          className={`control max-h-80 resize-none ${rows ? 'field-sizing-content' : ''} ${isCode ? 'font-mono text-xs leading-[19.5px]' : ''}`}
        />
      )}
    </Labelled>
  );
}

type Options<Value> = { options: { value: Value; label: string }[] };

export function SelectField<Value extends string>(
  props: FieldProps<Value> & Options<Value> & { required?: boolean },
): ReactNode {
  const { label, isLabelHidden, hint, value, onChange, options, required } = props;
  return (
    <Labelled label={label} isLabelHidden={isLabelHidden} hint={hint}>
      {(ids) => (
        <select
          {...ids}
          required={required}
          className="control h-[33.5px]"
          value={value}
          onChange={({ target }) => onChange(target.value as Value)}
        >
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

/** A few choices side by side. */
export function Switch<Value extends string>(props: FieldProps<Value> & Options<Value>): ReactNode {
  const { label, hint, value, onChange, options } = props;
  const name = useId();
  return (
    <fieldset>
      <legend className="mb-1 text-xs font-semibold text-dim">{label}</legend>
      <div className="inline-flex gap-0.5 rounded-lg border p-0.5">
        {options.map((option) => (
          <label
            key={option.value}
            className="relative rounded-md px-3 py-1 text-dim has-checked:bg-raised has-checked:font-medium has-checked:text-text"
          >
            <input
              type="radio"
              name={name}
              className="absolute inset-0 size-full appearance-none rounded-md"
              checked={option.value === value}
              onChange={() => onChange(option.value)}
            />
            {option.label}
          </label>
        ))}
      </div>
      {hint && <p className="mt-1 text-xs text-dim">{hint}</p>}
    </fieldset>
  );
}

interface LabelledProps extends Pick<FieldProps, 'label' | 'isLabelHidden' | 'hint'> {
  children: (ids: { id: string; 'aria-describedby'?: string }) => ReactNode;
}

function Labelled({ label, isLabelHidden, hint, children }: LabelledProps): ReactNode {
  const id = useId();
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <label htmlFor={id} className={isLabelHidden ? 'sr-only' : 'text-xs font-semibold text-dim'}>
        {label}
      </label>
      {children({ id, 'aria-describedby': hint && `${id}-hint` })}
      {hint && (
        <p id={`${id}-hint`} className="text-xs text-dim">
          {hint}
        </p>
      )}
    </div>
  );
}

/** The entries of a field that takes one on each line. */
export function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}
