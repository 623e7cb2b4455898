/**
 * Splits a loop body into statements, as Polly does. A statement is a block whose turn to run can be told from the
 * counters alone, or else a region: a branch on data, with everything up to the block where its arms meet again.
 */
import type { Induction } from '../../analysis/induction';
import { type Cfg, successorsOf } from '../../ir/cfg';
import { type Block, terminatorOf } from '../../ir/module';
import type { Value } from '../../ir/values';

export interface Statement {
  /** The entry first. With more than one block it is a region. */
  readonly blocks: readonly Block[];
}

const MAX_CONDITION_PARTS = 32;

/** A constant, a value from outside the loop, or an affine function of the counters: it is at hand everywhere. */
export const isLeaf = (induction: Induction, value: Value): boolean =>
  induction.isInvariant(value) || induction.affine(value) !== undefined;

/** Whether the way out of the block depends on nothing but comparisons of affine integers. */
export function hasAffineBranch(induction: Induction, block: Block): boolean {
  const parts = terminatorOf(block).operands.slice(0, 1);
  for (const part of parts) {
    if (parts.length > MAX_CONDITION_PARTS) return false;
    const definition = induction.arithmetic.definitionOf(part);
    if (definition?.opcode === 'fcmp') return false;
    if (isLeaf(induction, part)) continue;
    const isLogic = part.type.kind === 'int' && part.type.bits === 1;
    if (!definition || !isLogic || !['icmp', 'and', 'or', 'xor', 'select'].includes(definition.opcode))
      return false;
    parts.push(...definition.operands);
  }
  return true;
}

/** For each block of the body, by number, the later blocks that it may branch to. Absent if the body has a cycle. */
export function forwardEdges({ loop: { blocks } }: Induction): number[][] | undefined {
  const numbers = new Map(blocks.map(({ label }, index) => [label, index]));
  const edges = blocks.map((block) =>
    [...new Set(successorsOf(block))].flatMap((label) => numbers.get(label) ?? []).filter((to) => to > 0),
  );
  return edges.every((targets, from) => targets.every((to) => to > from)) ? edges : undefined;
}

/** For each block, the first that every path to the latch passes after it: its immediate post-dominator. */
function meetingPoints(edges: readonly (readonly number[])[]): number[] {
  const meeting = edges.map(() => edges.length);
  const meet = (a: number, b: number): number => {
    while (a !== b) {
      if (a < b) a = meeting[a];
      else b = meeting[b];
    }
    return a;
  };
  for (let block = edges.length - 1; block >= 0; block--)
    if (edges[block].length > 0) meeting[block] = edges[block].reduce(meet);
  return meeting;
}

export function splitIntoStatements(
  cfg: Cfg,
  induction: Induction,
  edges: readonly (readonly number[])[],
): Statement[] {
  const { blocks } = induction.loop;
  const meeting = meetingPoints(edges);
  const onData = blocks.map((block, index) => edges[index].length > 1 && !hasAffineBranch(induction, block));
  const armsOf = (entry: number): number[] => {
    const reached = new Set([entry]);
    for (const from of reached) for (const to of edges[from]) if (to !== meeting[entry]) reached.add(to);
    return [...reached].sort((a, b) => a - b);
  };
  const arms = blocks.map((_, entry) => armsOf(entry));
  const hasOneEntry = arms.map((members, entry) =>
    members.every((member) => cfg.dominates(blocks[entry].label, blocks[member].label)),
  );

  // Where another path joins a branch's arms, as in `i < k && a[i]`, the region starts further up.
  const entries = new Set<number>();
  for (const [branch, isOnData] of onData.entries())
    if (isOnData)
      entries.add(
        arms.findLastIndex(
          (members, entry) => entry <= branch && hasOneEntry[entry] && members.includes(branch),
        ),
      );

  const taken = new Set<number>();
  return blocks.flatMap((_, entry) => {
    if (taken.has(entry)) return [];
    const members = entries.has(entry) ? arms[entry] : [entry];
    for (const member of members) taken.add(member);
    return { blocks: members.map((member) => blocks[member]) };
  });
}
