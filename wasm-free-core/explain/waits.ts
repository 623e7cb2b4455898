import type { ScheduledLoop } from '../results';
import type { Wait } from '../schedule/solution';
import type { Machine } from '../target/machine';
import { counted, listed } from '../wording';
import { type Phrase, named, phrase, unitLabel } from './phrase';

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
  if (holdsOn)
    return [`from cycle ${readyAt}, ${subject} taken in one of the cycles that it needs`, `${subject} busy`];
  return [`cycle ${readyAt} folds onto row ${row}, where ${subject} full`, `${subject} full`];
}

export function waitPhrase(wait: Wait, loop: ScheduledLoop, machine: Machine): Phrase {
  const delay = loop.schedule.placements[wait.op].cycle - wait.readyAt;
  return phrase`${named(wait.op)} waits ${counted(delay, 'cycle')}: ${waitWordings(wait, loop, machine)[0]}.`;
}
