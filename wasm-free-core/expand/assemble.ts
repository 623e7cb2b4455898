/** Puts the pipeline's blocks into the function, in place of the loop, with the branches between them. */
import { Builder, branch, jump } from '../ir/builder';
import { renameSource, replaceUses, retarget } from '../ir/edit';
import { type Instruction, isPhi } from '../ir/instructions';
import { type Block, type Func, copyFunction } from '../ir/module';
import { Names } from '../ir/names';
import { type Value, intConstant, local } from '../ir/values';
import type { PipelineBlock, PipelineBlocks } from './pipeline-blocks';

const countLike = ({ type }: Value, count: number): Value => {
  if (type.kind !== 'int') throw new Error('a trip count is not an integer');
  return intConstant(type, count);
};

/** The prologs begin S-1 iterations, so the hardware counts only the rest. */
function shortenCount({ plan: { counter, stages } }: PipelineBlocks, preheader: Block, names: Names): void {
  if (!counter) return;
  const { setup, trips } = counter;
  preheader.instructions = preheader.instructions.flatMap((instruction) => {
    if (instruction.id !== setup.id) return instruction;
    const replacement: Instruction[] = [];
    const passes = Builder.appendingTo(names, replacement).binary(
      'kernel.passes',
      'sub',
      trips,
      countLike(trips, stages - 1),
    );
    return [...replacement, { ...setup, operands: [passes] }];
  });
}

/** Leaves for `epilog` if this prolog has begun the last iteration. */
function shortTripTest(
  blocks: PipelineBlocks,
  prolog: PipelineBlock,
  next: string,
  epilog: string,
  names: Names,
): Instruction[] {
  const { counter, branch: original } = blocks.plan;
  const id = names.fresh(`${prolog.label}.br`);
  if (!counter) {
    // The loop's own test is in stage 0, so every prolog has already run it.
    const targets = original.targets.map((target) => (target === blocks.input.header ? next : epilog));
    return [branch(id, blocks.valueIn(prolog, original.operands[0], 0), targets[0], targets[1])];
  }
  const instructions: Instruction[] = [];
  const begun = prolog.index + 1;
  const isLast = Builder.appendingTo(names, instructions).compare(
    `n.is.${begun}`,
    'eq',
    counter.trips,
    countLike(counter.trips, begun),
  );
  return [...instructions, branch(id, isLast, epilog, next)];
}

function kernelBlock(blocks: PipelineBlocks, contents: readonly Instruction[], next: string): Instruction[] {
  const { plan, input, kernel, prologs, condition } = blocks;
  const counting = plan.counter?.members ?? [];
  const entry = prologs.at(-1)?.label ?? plan.preheader;
  const counterPhis = counting.filter(isPhi).map((phi) => ({
    ...phi,
    sources: phi.sources.map((label) => (label === input.header ? kernel.label : entry)),
  }));
  const targets = plan.branch.targets.map((target) => (target === input.header ? kernel.label : next));
  return [
    ...counterPhis,
    ...contents,
    ...counting.filter((each) => !isPhi(each)),
    { ...plan.branch, operands: condition ? [condition] : [], targets },
  ];
}

export const contentsOf = ({ arrivals, clones }: PipelineBlock): Instruction[] => [
  ...[...arrivals.values()].map(({ phi }) => phi),
  ...clones.map(({ instruction }) => instruction),
];

export function assemble(blocks: PipelineBlocks, linked: boolean): Func {
  const { input, plan, all, epilogs, exit } = blocks;
  const fn = copyFunction(input.fn);
  const position = fn.blocks.findIndex(({ label }) => label === input.header);
  const [{ span }] = fn.blocks.splice(position, 1);
  const pipeline = all.map((block): Block => ({ label: block.label, instructions: contentsOf(block), span }));
  const names = new Names({ ...fn, blocks: [...input.fn.blocks, ...pipeline] });

  const outputs = exit
    ? new Map([...exit.arrivals.values()].map(({ value, phi }) => [value.id, local(phi)]))
    : blocks.kernelOutputs;
  replaceUses(fn.blocks, outputs);
  for (const block of fn.blocks) {
    if (block.label === plan.exit) renameSource(block, input.header, all[all.length - 1].label);
    if (block.label !== plan.preheader) continue;
    retarget(block, input.header, all[0].label);
    shortenCount(blocks, block, names);
  }
  for (const [index, block] of all.entries()) {
    const next = all[index + 1]?.label ?? plan.exit;
    const { instructions } = pipeline[index];
    if (block.role === 'kernel') pipeline[index].instructions = kernelBlock(blocks, instructions, next);
    else if (block.role === 'prolog' && linked)
      instructions.push(
        ...shortTripTest(blocks, block, next, epilogs[epilogs.length - 1 - block.index].label, names),
      );
    else instructions.push(jump(names.fresh(`${block.label}.br`), next));
  }
  fn.blocks.splice(position, 0, ...pipeline);
  return fn;
}
