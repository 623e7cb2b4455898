/** The edits to one loop: finds the scalars that cross statements, copies their trees, and sweeps. */
import type { Induction } from '../../analysis/induction';
import { bodyOf } from '../../analysis/loops';
import { definitionsIn, hasSideEffects, substitute } from '../../ir/edit';
import { type Instruction, isPhi, isTerminator } from '../../ir/instructions';
import { type Block, phisOf } from '../../ir/module';
import type { Names } from '../../ir/names';
import { type Value, local } from '../../ir/values';
import { type Statement, hasAffineBranch, isLeaf } from './statements';
import type { Tree, TreeNode, Trees } from './trees';

/** A scalar that one statement defines and another reads. Statements go by number. */
export interface Crossing {
  readonly value: Instruction;
  readonly from: number;
  readonly to: number;
  /** The first instruction to read it. A phi reads at the end of the block that the value comes from. */
  readonly reader: Instruction;
}

export interface Copy {
  readonly node: TreeNode;
  readonly copy: Instruction;
}

export interface Decision extends Crossing, Tree {
  /** The nodes that the reader's statement did not yet have, each with its new instruction. */
  readonly copies: readonly Copy[];
}

const numbersByLabel = (statements: readonly Statement[]): Map<string, number> =>
  new Map(statements.flatMap(({ blocks }, index) => blocks.map(({ label }) => [label, index] as const)));

/** The block in which an instruction of `block` reads this operand. */
const placeOfRead = (instruction: Instruction, operand: number, block: Block): string =>
  isPhi(instruction) ? instruction.sources[operand] : block.label;

export function crossingsOf(induction: Induction, statements: readonly Statement[]): Crossing[] {
  const { blocks } = induction.loop;
  const numbers = numbersByLabel(statements);
  const homes = new Map(
    blocks.flatMap(({ label, instructions }) =>
      instructions.map((each) => [each, numbers.get(label)] as const),
    ),
  );
  const crossings = new Map<string, Crossing>();
  // The header's phis read last, at the end of the latch.
  const readers = blocks.flatMap((block) => block.instructions.map((reader) => ({ block, reader })));
  const carried = phisOf(blocks[0]).length;
  for (const { block, reader } of [...readers.slice(carried), ...readers.slice(0, carried)]) {
    if (isTerminator(reader) && hasAffineBranch(induction, block)) continue;
    for (const [index, operand] of reader.operands.entries()) {
      const value = induction.arithmetic.definitionOf(operand);
      const [from, to] = [value && homes.get(value), numbers.get(placeOfRead(reader, index, block))];
      if (!value || from === undefined || to === undefined || from === to) continue;
      const key = `${to} ${value.id}`;
      if (!crossings.has(key) && !isLeaf(induction, operand)) crossings.set(key, { value, from, to, reader });
    }
  }
  return [...crossings.values()].sort((a, b) => a.to - b.to);
}

function copyOf(node: TreeNode, id: string, copied: ReadonlyMap<string, Value>): Instruction {
  if (node.how !== 'reload') return { ...substitute(node.original, copied), id };
  const { type, span, variable } = node.original;
  const { operands, align, metadata } = node.store;
  const tbaa = metadata?.tbaa === undefined ? undefined : { tbaa: metadata.tbaa };
  return {
    id,
    opcode: 'load',
    type,
    operands: [operands[1]],
    flags: [],
    align,
    metadata: tbaa,
    span,
    variable,
  };
}

/** Every tree is judged on the loop as it came, and only then is the loop edited. */
export function forwardTrees(
  statements: readonly Statement[],
  crossings: readonly Crossing[],
  trees: Trees,
  names: Names,
): Decision[] {
  const fronts = statements.map(() => ({ copies: [] as Instruction[], copied: new Map<string, Value>() }));
  const decisions = crossings.map((crossing): Decision => {
    const tree = trees.treeOf(crossing.value, statements[crossing.to].blocks[0]);
    const front = fronts[crossing.to];
    const missing = tree.obstacle ? [] : tree.nodes.filter(({ original }) => !front.copied.has(original.id));
    const copies = missing.map((node) => {
      const copy = copyOf(node, names.fresh(`${node.original.id}.copy`), front.copied);
      front.copied.set(node.original.id, local(copy));
      front.copies.push(copy);
      return { node, copy };
    });
    return { ...crossing, ...tree, copies };
  });

  const numbers = numbersByLabel(statements);
  const redirected = (instruction: Instruction, block: Block): Instruction => {
    const operands = instruction.operands.map((operand, index) => {
      const reader = numbers.get(placeOfRead(instruction, index, block));
      return (
        (reader !== undefined && operand.kind === 'local' && fronts[reader].copied.get(operand.id)) || operand
      );
    });
    return operands.every((operand, index) => operand === instruction.operands[index])
      ? instruction
      : { ...instruction, operands };
  };
  for (const [index, { blocks }] of statements.entries()) {
    for (const block of blocks)
      block.instructions = block.instructions.map((each) => redirected(each, block));
    const [entry] = blocks;
    const phis = phisOf(entry);
    entry.instructions = [...phis, ...fronts[index].copies, ...entry.instructions.slice(phis.length)];
  }
  return decisions;
}

/**
 * Marks from the roots and removes the rest. The roots are side effects, branches, what is read after the loop, and
 * all of a region but its entry block. Returns the ids of what went.
 */
export function sweep(
  { loop }: Induction,
  statements: readonly Statement[],
  isReadOutside: (id: string) => boolean,
): string[] {
  const body = bodyOf(loop);
  const definitions = definitionsIn(body);
  const live = new Set([
    ...body.filter((each) => hasSideEffects(each) || isReadOutside(each.id)),
    ...statements.flatMap(({ blocks }) => blocks.slice(1).flatMap((block) => block.instructions)),
  ]);
  for (const { operands } of live)
    for (const operand of operands) {
      const definition = operand.kind === 'local' && definitions.get(operand.id);
      if (definition) live.add(definition);
    }
  for (const block of loop.blocks) block.instructions = block.instructions.filter((each) => live.has(each));
  return body.filter((each) => !live.has(each)).map(({ id }) => id);
}
