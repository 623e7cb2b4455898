import type { Machine, ScheduledLoop, Wait } from '../../../wasm-free-core';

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
export function waitWordings(
  { op, readyAt, units }: Wait,
  { problem, schedule }: ScheduledLoop,
  machine: Machine,
): [string, string] {
  const row = readyAt % schedule.ii;
  const subject = `${listed(units.map((unit) => unitLabel(machine, unit)))} ${units.length > 1 ? 'are' : 'is'}`;
  // A hold of several cycles may be blocked in a later row, while its first is free.
  const holdsOn = problem.ops[op].uses.flat().some(({ unit, offset }) => offset > 0 && units.includes(unit));
  if (holdsOn) return [`from cycle ${readyAt}, ${subject} not free for long enough`, `${subject} busy`];
  return [`cycle ${readyAt} folds onto row ${row}, where ${subject} full`, `${subject} full`];
}
