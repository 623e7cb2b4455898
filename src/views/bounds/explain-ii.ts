import {
  counted,
  type FailedAttempt,
  type Machine,
  type Recurrence,
  type ResourceBound,
  type ScheduledLoop,
} from '../../../wasm-free-core';
import { listed, shortened, unitLabel } from '../drawing/wording';

const MAX_NAMED_RESOURCES = 2;
const MAX_NAMED_OPERATIONS = 3;
const MAX_NAME_LENGTH = 24;
const MAX_FORMULA_TERMS = 2;
const NUMBER_WORDS = ['no', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine'];
/** Labels that can be counted as they are: "two multipliers", but "two memory units". */
const COUNTABLE = /(?:slot|unit|port|pipe|[a-z]{2}er|\bALU|\bFPU)$/;

const spelled = (count: number, noun: string): string =>
  counted(count, noun).replace(/^\d\b(?!,)/, NUMBER_WORDS[count]);
const sentence = (text: string): string => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
const nameOf = ({ labels }: ScheduledLoop, op: number): string =>
  `“${shortened(labels[op].text, MAX_NAME_LENGTH)}”`;

export const resourceName = ({ units }: ResourceBound, machine: Machine): string =>
  listed(
    units.map((unit) => unitLabel(machine, unit)),
    'or',
  );

export const recurrenceOps = ({ problem }: ScheduledLoop, { edges }: Recurrence): number[] =>
  edges.map((edge) => problem.edges[edge].from);

/** No schedule has a smaller II than this. */
export const lowerBound = ({ bounds }: ScheduledLoop): number => Math.max(bounds.resMii, bounds.recMii);

/** `three operations share two memory units`. */
export function resourceClause(resource: ResourceBound, machine: Machine): string {
  const { demand, supply, ops } = resource;
  const name = resourceName(resource, machine);
  const isRollCall = supply > 1 && supply === resource.units.length;
  const units = isRollCall
    ? listed(resource.units.map((unit) => unitLabel(machine, unit)))
    : spelled(supply, COUNTABLE.test(name) ? name : `${name} unit`);
  const who = spelled(ops.length, 'operation');
  const s = ops.length === 1 ? 's' : '';
  if (demand === ops.length && demand > 1) return `${who} share ${units}`;
  return supply === 1
    ? `${who} hold${s} ${units.replace('one', 'the')} for ${counted(demand, 'cycle')}`
    : `${who} need${s} ${counted(demand, 'cycle')} from ${units}`;
}

/** `the recurrence through “a” and “b” takes 5 cycles and spans two iterations`. */
export function recurrenceClause(recurrence: Recurrence, loop: ScheduledLoop): string {
  const { latency, distance } = recurrence;
  const ops = recurrenceOps(loop, recurrence);
  const named = ops.length > MAX_NAMED_OPERATIONS ? ops.slice(0, MAX_NAMED_OPERATIONS - 1) : ops;
  const names = named.map((op) => nameOf(loop, op));
  if (named !== ops) names.push(`${ops.length - named.length} more`);
  return `the recurrence through ${listed(names)} takes ${counted(latency, 'cycle')} and spans ${spelled(distance, 'iteration')}`;
}

/** What sets the lower bound on II. */
export function boundSentence(loop: ScheduledLoop, machine: Machine): string {
  const bound = lowerBound(loop);
  if (bound === 1) return 'No unit and no recurrence stops a new iteration from starting every cycle.';
  const { resources, recurrences } = loop.bounds;
  const cycles = recurrences.slice(0, 1).filter((recurrence) => recurrence.bound === bound);
  const units = resources
    .filter((resource) => resource.bound === bound)
    .slice(0, MAX_NAMED_RESOURCES - cycles.length);
  const clauses = [
    ...cycles.map((recurrence) => recurrenceClause(recurrence, loop)),
    ...units.map((resource) => resourceClause(resource, machine)),
  ];
  const isGuess = cycles.some(({ edges }) => edges.some((edge) => loop.problem.edges[edge].ifAliased));
  const advice = isGuess ? ' It closes only if two pointers overlap, which restrict would rule out.' : '';
  return sentence(`${clauses.join(', and ')}, so II is at least ${bound}`) + advice;
}

function failureClause(failure: FailedAttempt, loop: ScheduledLoop): string {
  return failure.cause === 'no-slot'
    ? `at II ${failure.ii} the scheduler found no slot for ${nameOf(loop, failure.op)}`
    : `at II ${failure.ii} the schedule had ${failure.stages} stages, more than the loop has iterations`;
}

/** Why II is above its lower bound, if it is. A heuristic's failure proves nothing, and this never says that it does. */
export function gapSentence(loop: ScheduledLoop): string | undefined {
  const { schedule, origin, failures, optimal } = loop;
  if (schedule.ii <= lowerBound(loop)) return undefined;
  if (origin === 'saved')
    return `II ${schedule.ii} is that of the schedule that was saved with this document.`;
  if (failures.length === 0) return `II ${schedule.ii} was asked for, so no smaller one was tried.`;
  const last = failures[failures.length - 1];
  const later =
    failures.length === 2
      ? `; II ${last.ii} failed too`
      : `; ${failures.length - 1} more tries, up to II ${last.ii}, failed too`;
  const verdict = optimal
    ? 'It is proved that no smaller II works.'
    : 'The scheduler is a heuristic: a smaller II may still have a schedule.';
  return `${sentence(failureClause(failures[0], loop) + (failures.length > 1 ? later : ''))} ${verdict}`;
}

const ceiling = (dividend: number, divisor: number): string => `⌈${dividend}/${divisor}⌉`;

/** What follows `ResMII =`: the terms that decide it, and its value. */
export function resMiiFormula({ bounds: { resources, resMii } }: ScheduledLoop): string {
  const binding = resources.filter(({ bound }) => bound === resMii);
  const terms = [...new Set(binding.map(({ demand, supply }) => ceiling(demand, supply)))];
  if (terms.length === 0) return `${resMii}`;
  const shown = terms.length > MAX_FORMULA_TERMS ? [...terms.slice(0, MAX_FORMULA_TERMS), '…'] : terms;
  return `${terms.length === 1 ? terms[0] : `max(${shown.join(', ')})`} = ${resMii}`;
}

/** What follows `RecMII =`. */
export function recMiiFormula({ bounds: { recurrences, recMii } }: ScheduledLoop): string {
  const critical = recurrences.at(0);
  return critical && recMii > 1 ? `${ceiling(critical.latency, critical.distance)} = ${recMii}` : `${recMii}`;
}
