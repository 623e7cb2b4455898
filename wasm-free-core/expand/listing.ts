/** The pipeline's IR at one step, line by line, and how it differs from an earlier step. */
import { type Instruction, isPhi } from '../ir/instructions';
import type { Block } from '../ir/module';
import { printInstruction } from '../ir/printer';
import { quoteName } from '../ir/types';
import type { Local } from '../ir/values';
import { assemble } from './assemble';
import type { Peeler } from './peel';
import type { Arrival } from './pipeline-blocks';
import type { CodeLine, PeelDetail } from './steps';

type Listing = PeelDetail['code'];
type Facts = Omit<CodeLine, 'id' | 'text' | 'phi'>;

/** Says what a value of the original loop is, in the source's words. */
export type Describe = (value: Local) => string;

export function iterationText(role: string, age: number): string {
  if (role === 'side-epilog' || role === 'finish')
    return age === 0 ? 'the iteration that leaves' : `the iteration ${age} before the one that leaves`;
  if (role === 'kernel') return age === 0 ? 'the newest iteration' : `the iteration ${age} before the newest`;
  return age === 0 ? 'the last iteration' : `the iteration ${age} before the last`;
}

function factsByInstruction(
  { blocks, sides }: Peeler,
  describe: Describe,
  isOriginal: boolean,
): Map<string, Facts> {
  const { planned, carried, branch, branchOp } = blocks.plan;
  const facts = new Map<string, Facts>([
    [branch.id, { op: branchOp, stage: branchOp === undefined ? undefined : 0 }],
  ]);
  if (isOriginal)
    for (const [id, { op, stage }] of planned) facts.set(id, { op, stage, copy: `kernel0-s${stage}` });
  const opBehind = ({ value }: Arrival): string | undefined => {
    const next = carried.get(value.id)?.next ?? value;
    return next.kind === 'local' ? planned.get(next.id)?.op : undefined;
  };
  for (const { role, clones, arrivals } of [...blocks.all, ...sides.all]) {
    for (const { instruction, origin, copy } of clones)
      facts.set(instruction.id, { op: origin.op, stage: copy.stage, copy: copy.key });
    for (const arrival of arrivals.values())
      facts.set(arrival.phi.id, {
        op: opBehind(arrival),
        carries: `${describe(arrival.value)} of ${iterationText(role, arrival.age)}`,
      });
  }
  return facts;
}

export function listingOf(peeler: Peeler, describe: Describe): Listing {
  const { input, plan, kernel } = peeler.blocks;
  const isOriginal = kernel.windows.length === 0;
  const original = input.fn.blocks.filter(({ label }) => plan.labels.has(label));
  const { fn, parts } = isOriginal
    ? { fn: input.fn, parts: new Map([[input.header, original]]) }
    : assemble(peeler);
  const facts = factsByInstruction(peeler, describe, isOriginal);
  const line = (instruction: Instruction): CodeLine => ({
    id: instruction.id,
    text: printInstruction(instruction),
    phi: isPhi(instruction),
    ...facts.get(instruction.id),
  });
  const linesOf = (blocks: readonly Block[]): CodeLine[] =>
    blocks.flatMap(({ label, instructions }, index) => [
      ...(index > 0 ? [{ id: label, text: `${quoteName(label)}:`, phi: false, isLabel: true }] : []),
      ...instructions.map(line),
    ]);
  const preheader = fn.blocks.filter(({ label }) => label === plan.preheader);
  return [[plan.preheader, preheader] as const, ...parts].map(([label, blocks]) => ({
    label,
    lines: linesOf(blocks),
  }));
}

/** Instructions keep their ids, so lines are matched by identity rather than by their text. */
export function markChanges(before: Listing, after: Listing, renamed: ReadonlyMap<string, string>): Listing {
  const home = (label: string): string => renamed.get(label) ?? label;
  const earlier = new Map(
    before.flatMap(({ label, lines }) => lines.map((line) => [line.id, { line, label: home(label) }])),
  );
  const remaining = new Set(after.flatMap(({ lines }) => lines.map(({ id }) => id)));
  const oldBlocks = new Map(before.map(({ label, lines }) => [home(label), lines]));
  return after.map(({ label, lines }) => {
    const here = new Set(lines.map(({ id }) => id));
    // A line that has gone is shown after the last line above it that stayed.
    const goneAfter = new Map<string | undefined, CodeLine[]>();
    let anchor: string | undefined;
    for (const line of oldBlocks.get(label) ?? []) {
      if (here.has(line.id)) anchor = line.id;
      else {
        const gone = goneAfter.get(anchor) ?? [];
        gone.push({ ...line, change: remaining.has(line.id) ? 'moved-out' : 'removed' });
        goneAfter.set(anchor, gone);
      }
    }
    const marked = (line: CodeLine): CodeLine => {
      const was = earlier.get(line.id);
      if (!was) return { ...line, change: 'added' };
      if (was.label !== label) return { ...line, change: 'moved-in' };
      return was.line.text === line.text ? line : { ...line, change: 'rewired', before: was.line.text };
    };
    return {
      label,
      lines: [
        ...(goneAfter.get(undefined) ?? []),
        ...lines.flatMap((line) => [marked(line), ...(goneAfter.get(line.id) ?? [])]),
      ],
    };
  });
}
