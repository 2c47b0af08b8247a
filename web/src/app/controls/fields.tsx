/** The labelled fields of forms. */

import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";

export type Option<Value> = readonly [value: Value, label: string];

interface ChoiceProps<Value> {
  label: string;
  options: readonly Option<Value>[];
  value: Value;
  onChange: (value: Value) => void;
}

/** A label beside its input. */
export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is among the children.
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

/** One of many. */
export function Select<Value>({ label, options, value, onChange }: ChoiceProps<Value>) {
  function choose({ selectedIndex }: HTMLSelectElement) {
    const chosen = options[selectedIndex];
    if (chosen) onChange(chosen[0]);
  }
  return (
    <Field label={label}>
      <select onChange={(event) => choose(event.currentTarget)}>
        {options.map(([option, name]) => (
          <option key={name} selected={option === value}>
            {name}
          </option>
        ))}
      </select>
    </Field>
  );
}

/** One of a few, side by side. The label is for screen readers. */
export function Segments<Value>({ label, options, value, onChange }: ChoiceProps<Value>) {
  return (
    <fieldset class="segments" aria-label={label}>
      {options.map(([option, name]) => (
        <button key={name} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {name}
        </button>
      ))}
    </fieldset>
  );
}

/** A checkbox with its label. */
export function Check({ label, checked }: { label: string; checked: Signal<boolean> }) {
  function toggle() {
    checked.value = !checked.value;
  }
  return (
    <label class="check">
      <input type="checkbox" checked={checked.value} onChange={toggle} />
      {label}
    </label>
  );
}
