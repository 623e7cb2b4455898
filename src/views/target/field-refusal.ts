import type { Field } from './machine-text';

/** Says what a field takes, and what the machine has while the field holds something else. */
export function refusalOf({ label, value }: Field, min: number, max?: number): string {
  const range = max === undefined ? `${min} or more` : `from ${min} to ${max.toLocaleString('en')}`;
  const kept = value === undefined ? '' : ` The last valid value, ${value}, is still in use.`;
  return `${label} needs a whole number, ${range}.${kept}`;
}
