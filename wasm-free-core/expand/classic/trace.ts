/** What the page shows of the classic and the unrolling expander. */
import { isPhi } from '../../ir/instructions';
import { printInstruction } from '../../ir/printer';
import { allocate } from '../../registers/allocate';
import { type ValueRead, valuesOf } from '../../registers/values';
import type { Expansion } from '../../results';
import type { Machine } from '../../target/machine';
import { type Describe, iterationText } from '../listing';
import type { ScheduledBody } from '../plan';
import type { CodeLine } from '../steps';
import { layInOrder } from './in-order';

/** A result, and the registers that its iterations take turns in. */
export interface TurningValue {
  readonly name: string;
  /** The index of the operation that writes it. */
  readonly op: number;
  readonly born: number;
  readonly dies: number;
  /** Its lifetime over II, rounded up. */
  readonly needs: number;
  /** The registers that it gets in an unrolled kernel: at least `needs`, and a divisor of the factor. */
  readonly turns: number;
  /** The operation that reads it last, this many iterations later. */
  readonly reader?: { readonly op: number; readonly distance: number };
}

export interface InOrderBlock {
  readonly label: string;
  /** `glue` only leads from one of the others to the next. */
  readonly role: 'test' | 'prolog' | 'kernel' | 'epilog' | 'plain' | 'glue';
  readonly lines: readonly CodeLine[];
  /** The lines at its end that are left out, in a very large loop. */
  readonly omitted: number;
}

export interface InOrderTrace {
  /** The longest-lived first. */
  readonly values: readonly TurningValue[];
  readonly code: readonly InOrderBlock[];
}

const MOST_LINES = 20_000;

function turningValues(body: ScheduledBody, machine: Machine, describe: Describe): TurningValue[] {
  const { ii, placements } = body.schedule;
  const use = valuesOf(body, machine);
  const { lifetimes, homes } = allocate(use, body.schedule, machine, 'unrolled');
  const endsLife = ({ value, distance }: ValueRead, op: number): boolean =>
    placements[op].cycle + distance * ii === lifetimes[value].dies;
  const readers = new Map(
    use.operations.flatMap(({ reads }, op) =>
      reads.filter((read) => endsLife(read, op)).map(({ value, distance }) => [value, { op, distance }]),
    ),
  );
  return use.values
    .flatMap(({ local, op }, index): TurningValue[] => {
      const [{ born, dies }, home] = [lifetimes[index], homes[index]];
      if (op === undefined || home.kind !== 'static') return [];
      const [needs, turns] = [Math.ceil((dies - born) / ii), home.registers.length];
      return [{ name: describe(local), op, born, dies, needs, turns, reader: readers.get(index) }];
    })
    .sort((a, b) => b.dies - b.born - (a.dies - a.born));
}

function codeOf(body: ScheduledBody, unroll: number, describe: Describe): InOrderBlock[] {
  const { blocks, region } = layInOrder(body, unroll);
  const { plan, prologs, copies, epilogs, kernel } = blocks;
  const windows = [...prologs, ...copies, ...epilogs];
  const facts = new Map<string, Partial<CodeLine>>([
    ...[...plan.planned].map(([id, { op }]) => [id, { op }] as const),
    ...windows.flatMap(({ clones }) =>
      clones.map(({ instruction, origin: { op, stage } }) => [instruction.id, { op, stage }] as const),
    ),
    ...[...kernel.arrivals.values()].map(
      ({ phi, value, age }) =>
        [phi.id, { carries: `${describe(value)} of ${iterationText('kernel', age)}` }] as const,
    ),
  ]);
  const roles = new Map<string, InOrderBlock['role']>([
    [plan.preheader, 'test'],
    [kernel.label, 'kernel'],
    ...prologs.map(({ label }) => [label, 'prolog'] as const),
    ...epilogs.map(({ label }) => [label, 'epilog'] as const),
    ...[...plan.labels].map((label) => [label, 'plain'] as const),
  ]);
  const total = region.reduce((sum, { instructions }) => sum + instructions.length, 0);
  const most = total > MOST_LINES ? Math.floor(MOST_LINES / region.length) : total;
  return region.map(({ label, instructions }) => ({
    label,
    role: roles.get(label) ?? 'glue',
    lines: instructions.slice(0, most).map((instruction) => ({
      id: instruction.id,
      text: printInstruction(instruction),
      phi: isPhi(instruction),
      ...facts.get(instruction.id),
    })),
    omitted: Math.max(0, instructions.length - most),
  }));
}

/** Absent for the other expanders. */
export function inOrderTraceOf(
  expansion: Expansion | undefined,
  body: ScheduledBody,
  machine: Machine,
  describe: Describe,
): InOrderTrace | undefined {
  if (expansion?.style !== 'classic' && expansion?.style !== 'unroll') return undefined;
  return {
    values: turningValues(body, machine, describe),
    code: codeOf(body, expansion.unroll ?? 1, describe),
  };
}
