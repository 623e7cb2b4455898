import type { Machine, Wait } from '../../../wasm-free-core';

/** `1 cycle`, `1,200 cycles`. */
export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** `a`, `a and b`, `a, b and c`. */
export const listed = (items: readonly string[], conjunction = 'and'): string =>
  items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;

/** At most `length` characters. */
export function shortened(text: string, length: number): string {
  const characters = [...text];
  return characters.length <= length ? text : `${characters.slice(0, length - 1).join('')}…`;
}

export const unitLabel = (machine: Machine, unit: string): string => machine.unitLabels.get(unit) ?? unit;

/** Why an operation could not issue as soon as it was ready: the fuller wording first. */
export function waitWordings({ readyAt, units }: Wait, ii: number, machine: Machine): [string, string] {
  const names = listed(units.map((unit) => unitLabel(machine, unit)));
  const full =
    units.length === 0 ? 'its units are taken' : `${names} ${units.length > 1 ? 'are' : 'is'} full`;
  const place = readyAt < ii ? `is row ${readyAt}` : `folds onto row ${readyAt % ii}`;
  return [`cycle ${readyAt} ${place}, where ${full}`, `row ${readyAt % ii}: ${full}`];
}
