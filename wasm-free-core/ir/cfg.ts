import { type Block, type Func, terminatorOf } from './module';

/** The control-flow graph of a function as it was when this was built. */
export interface Cfg {
  /** The blocks that can be reached, each before its successors except along a back edge. */
  readonly order: readonly Block[];
  block(label: string): Block;
  /** One entry for each edge, from unreachable blocks too. */
  predecessors(label: string): readonly string[];
  isReachable(label: string): boolean;
  /** Absent for the entry and for unreachable blocks. */
  immediateDominator(label: string): string | undefined;
  /** Every block dominates itself, and any block that cannot be reached. */
  dominates(above: string, below: string): boolean;
}

export const successorsOf = (block: Block): readonly string[] => terminatorOf(block).targets;

function reversePostorder(entry: Block, block: (label: string) => Block): Block[] {
  const postorder: Block[] = [];
  const seen = new Set([entry.label]);
  const stack = [{ current: entry, waiting: [...successorsOf(entry)] }];
  while (stack.length > 0) {
    const { current, waiting } = stack[stack.length - 1];
    const next = waiting.pop();
    if (next === undefined) {
      postorder.push(current);
      stack.pop();
    } else if (!seen.has(next)) {
      seen.add(next);
      stack.push({ current: block(next), waiting: [...successorsOf(block(next))] });
    }
  }
  return postorder.reverse();
}

/** Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm". Blocks are numbered in reverse postorder. */
function immediateDominators(predecessors: readonly (readonly number[])[]): number[] {
  const parent = predecessors.map((_, index): number => (index === 0 ? 0 : -1));
  const meet = (a: number, b: number): number => {
    while (a !== b) {
      if (a > b) a = parent[a];
      else b = parent[b];
    }
    return a;
  };
  for (let changed = true; changed;) {
    changed = false;
    for (let index = 1; index < parent.length; index++) {
      const dominator = predecessors[index].filter((source) => parent[source] >= 0).reduce(meet);
      changed ||= dominator !== parent[index];
      parent[index] = dominator;
    }
  }
  return parent;
}

/** Numbers the dominator tree so that each subtree is the range `first` to `first + size`. */
function subtreeRanges(parent: readonly number[]): { first: number[]; size: number[] } {
  const size = parent.map(() => 1);
  for (let index = parent.length - 1; index > 0; index--) size[parent[index]] += size[index];
  const first = [0];
  const nextFree = [1];
  for (let index = 1; index < parent.length; index++) {
    first[index] = nextFree[parent[index]];
    nextFree[parent[index]] += size[index];
    nextFree[index] = first[index] + 1;
  }
  return { first, size };
}

export function buildCfg(fn: Func): Cfg {
  const blocks = new Map(fn.blocks.map((each) => [each.label, each]));
  const block = (label: string): Block => {
    const found = blocks.get(label);
    if (!found) throw new Error(`@${fn.name} has no block %${label}`);
    return found;
  };
  const sources = new Map(fn.blocks.map(({ label }) => [label, [] as string[]]));
  for (const each of fn.blocks)
    for (const target of successorsOf(each)) sources.get(target)?.push(each.label);
  const predecessors = (label: string): string[] => sources.get(label) ?? [];

  const order = reversePostorder(fn.blocks[0], block);
  const position = new Map(order.map(({ label }, index) => [label, index]));
  const parent = immediateDominators(
    order.map(({ label }) => predecessors(label).flatMap((source) => position.get(source) ?? [])),
  );
  const { first, size } = subtreeRanges(parent);
  return {
    order,
    block,
    predecessors,
    isReachable: (label) => position.has(label),
    immediateDominator(label) {
      const index = position.get(label);
      return index ? order[parent[index]].label : undefined;
    },
    dominates(above, below) {
      const [top, bottom] = [position.get(above), position.get(below)];
      if (top === undefined || bottom === undefined) return bottom === undefined;
      return first[top] <= first[bottom] && first[bottom] < first[top] + size[top];
    },
  };
}
