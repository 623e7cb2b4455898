import { useId, useMemo, useState, type ReactElement } from 'react';
import { withValue, LIMITS } from '../../../wasm-free-core';
import { Placeholder } from '../common/placeholder';
import { refusalOf } from './field-refusal';
import { outlineOf, type Field } from './machine-text';
import './target.css';

interface Range {
  /** Completes the name of each field: `Latency of`. */
  readonly quantity: string;
  readonly min: number;
  readonly max?: number;
  onChange(path: readonly string[], value: number): void;
}

const reveal = (element: HTMLElement | null): void => {
  element?.scrollIntoView({ block: 'nearest' });
};

function NumberField({
  field,
  quantity,
  min,
  max,
  onChange,
}: Range & { readonly field: Field }): ReactElement {
  // On the way from 2 to 3 the box may be empty, which the machine never sees.
  const [typed, setTyped] = useState<{ text: string; valid: boolean }>();
  const refusalId = useId();
  const refused = typed?.valid === false;
  return (
    <>
      <label title={field.label}>
        <span>{field.label}</span>
        <input
          type="number"
          aria-label={`${quantity} ${field.label}`}
          aria-invalid={refused}
          aria-describedby={refused ? refusalId : undefined}
          required
          min={min}
          max={max}
          value={typed?.text ?? field.value ?? ''}
          onChange={({ target }) => {
            setTyped({ text: target.value, valid: target.validity.valid });
            if (target.validity.valid) onChange(field.path, target.valueAsNumber);
          }}
          onBlur={() => setTyped(undefined)}
        />
      </label>
      {refused && (
        <p id={refusalId} className="field-refusal" role="alert" ref={reveal}>
          {refusalOf(field, min, max)}
        </p>
      )}
    </>
  );
}

interface FieldsProps extends Range {
  readonly legend: string;
  readonly fields: readonly Field[];
}

/** A real machine has a few dozen. A file with thousands is for the JSON tab. */
const MOST_FIELDS = 200;

function Fields({ legend, fields, ...range }: FieldsProps): ReactElement {
  return (
    <fieldset>
      <legend>{legend}</legend>
      {fields.slice(0, MOST_FIELDS).map((field, index) => (
        <NumberField key={index} field={field} {...range} />
      ))}
      {fields.length > MOST_FIELDS && <p>The rest are in the JSON.</p>}
    </fieldset>
  );
}

interface MachineFormProps {
  readonly json: string;
  onEdit(json: string): void;
}

export function MachineForm({ json, onEdit }: MachineFormProps): ReactElement {
  const outline = useMemo(() => outlineOf(json), [json]);
  if (!outline) return <Placeholder>The form comes back once the JSON can be read.</Placeholder>;
  const set = (path: readonly string[], value: string | number) => onEdit(withValue(json, path, value));
  return (
    <div className="machine-form">
      <label>
        <span>Name</span>
        <input value={outline.name ?? ''} onChange={(event) => set(['name'], event.target.value)} />
      </label>
      <Fields legend="Units" quantity="Number of" fields={outline.units} min={1} onChange={set} />
      <Fields
        legend="Latencies, in cycles"
        quantity="Latency of"
        fields={outline.latencies}
        min={0}
        max={LIMITS.cycles}
        onChange={set}
      />
      <p>What each class holds, addressing, and any bypasses that overrule a latency are in the JSON.</p>
    </div>
  );
}
