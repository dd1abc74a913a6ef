import { type ReactNode, useId } from "react";
import { useClient } from "../context.ts";

interface FieldProps {
  /** Its label is `setting.NAME`, and its hint `settingHint.NAME` if there is one. */
  name: string;
}

function Field({
  name,
  children,
}: FieldProps & { children(props: { id: string; "aria-describedby"?: string }): ReactNode }) {
  const { words } = useClient();
  const id = useId();
  const hint = words.template(`settingHint.${name}`);
  return (
    <div className="setting">
      <label htmlFor={id}>{words(`setting.${name}`)}</label>
      {children({ id, "aria-describedby": hint && `${id}-hint` })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

interface ChoiceProps extends FieldProps {
  value: string;
  options: readonly string[];
  labelOf?(option: string): string;
  onChange(value: string): void;
}

export function Choice({ name, value, options, labelOf, onChange }: ChoiceProps) {
  const { words } = useClient();
  return (
    <Field name={name}>
      {(props) => (
        <select {...props} value={value} onChange={({ target }) => onChange(target.value)}>
          {[...new Set([...options, value])].map((option) => (
            <option key={option} value={option}>
              {labelOf?.(option) ?? words.template(`choice.${name}.${option}`) ?? option}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

interface TextProps extends FieldProps {
  value: string | undefined;
  rows?: number;
  inputMode?: "decimal";
  /** Called on leaving the field or on Enter. An emptied field gives null. */
  onChange(value: string | null): void;
}

export function Text({ name, value = "", rows, inputMode, onChange }: TextProps) {
  const { words } = useClient();
  const shared = {
    defaultValue: value,
    placeholder: words("settingDefault"),
    spellCheck: false,
    onBlur: ({ currentTarget }: { currentTarget: { value: string } }) =>
      currentTarget.value.trim() !== value && onChange(currentTarget.value.trim() || null),
  };
  return (
    <Field name={name}>
      {(props) =>
        rows ? (
          <textarea key={value} {...props} {...shared} rows={rows} />
        ) : (
          <input
            key={value}
            {...props}
            {...shared}
            inputMode={inputMode}
            onKeyDown={(event) => event.key === "Enter" && shared.onBlur(event)}
          />
        )
      }
    </Field>
  );
}

/** Takes a decimal comma too. */
export function Amount({
  name,
  value,
  onChange,
}: FieldProps & { value: number | undefined; onChange(value: number | null): void }) {
  const { words, settings } = useClient();
  function change(text: string | null): void {
    const amount = text === null ? null : Number(text.replace(",", "."));
    if (Number.isNaN(amount)) settings.refuse(words("settingNotNumber", { text: text ?? "" }));
    else onChange(amount);
  }
  return <Text name={name} value={value?.toString()} inputMode="decimal" onChange={change} />;
}

export function Switch({
  label,
  hint,
  on,
  onChange,
}: {
  label: string;
  hint?: string;
  on: boolean;
  onChange(on: boolean): void;
}) {
  return (
    <label className="switch">
      <span>
        {label}
        {hint && <small>{hint}</small>}
      </span>
      <input
        type="checkbox"
        role="switch"
        aria-checked={on}
        checked={on}
        onChange={({ target }) => onChange(target.checked)}
      />
    </label>
  );
}
