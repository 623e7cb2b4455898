/** Counted loops whose body is any acyclic graph of blocks, with values read far from where they were made. */
import fc from 'fast-check';

const pick = fc.noBias(fc.nat(999));
const stepPlan = fc.record({
  kind: fc.constantFrom('load', 'load', 'gather', 'store', 'store', 'add', 'xor', 'divide', 'phi'),
  left: pick,
  right: pick,
  cell: pick,
});
const blockPlan = fc.record({
  steps: fc.array(stepPlan, { minLength: 1, maxLength: 4 }),
  branch: fc.constantFrom('jump', 'data', 'data', 'counter'),
  skip: pick,
  tested: pick,
});

type BlockPlan = typeof blockPlan extends fc.Arbitrary<infer Plan> ? Plan : never;

/** `a` and `b` may overlap; `c` is on its own. */
const CELLS = ['%a, i32 %i', '%a, i32 %next', '%b, i32 %i', '%c, i32 %i', '%c, i32 %next', '%c, i32 0'];

const among = <Item>(items: readonly Item[], choice: number): Item => items[choice % items.length];

function stepText(
  { kind, left, right, cell }: BlockPlan['steps'][number],
  id: string,
  known: string[],
): string {
  const [x, y] = [among(known, left), among(known.slice(-3), right)];
  const address = (place: string): string => `${id}.at = getelementptr inbounds i32, ptr ${place}\n`;
  if (kind === 'store') return `${address(among(CELLS, cell))}store i32 ${y}, ptr ${id}.at`;
  known.push(id);
  if (kind === 'load') return `${address(among(CELLS, cell))}${id} = load i32, ptr ${id}.at`;
  if (kind === 'gather')
    return `${id}.low = and i32 ${x}, 3\n${address(`%c, i32 ${id}.low`)}${id} = load i32, ptr ${id}.at`;
  if (kind === 'divide') return `${id}.odd = or i32 ${y}, 1\n${id} = udiv i32 ${x}, ${id}.odd`;
  return `${id} = ${kind === 'xor' ? 'xor' : 'add'} i32 ${x}, ${y}`;
}

function loopText(plans: readonly BlockPlan[]): string {
  const sources: number[][] = [...plans.map(() => []), []];
  const knownAtEnd: string[][] = [];
  const knownAt = (block: number): string[] =>
    block === 0
      ? ['%i', '%sum']
      : sources[block].map((source) => knownAtEnd[source]).reduce((a, b) => a.filter((id) => b.includes(id)));
  const blocks = plans.map(({ steps, branch, skip, tested }, block) => {
    const known = [...knownAt(block)];
    const lines = steps.map((step, index) => {
      const id = `%v${block}.${index}`;
      if (step.kind !== 'phi' || index > 0 || block === 0) return stepText(step, id, known);
      known.push(id);
      const inputs = sources[block].map((source) => `[${among(knownAtEnd[source], step.left)}, %b${source}]`);
      return `${id} = phi i32 ${inputs.join(', ')}`;
    });
    knownAtEnd.push(known);
    const far = Math.min(block + 2 + (skip % 3), plans.length);
    const forks = branch !== 'jump' && far > block + 1;
    for (const target of forks ? [block + 1, far] : [block + 1]) sources[target].push(block);
    const test = branch === 'data' ? `${among(known, tested)}, 0` : `%i, ${tested % 4}`;
    const end = forks
      ? `%t${block} = icmp sgt i32 ${test}\nbr i1 %t${block}, label %b${block + 1}, label %b${far}`
      : `br label %b${block + 1}`;
    return [`b${block}:`, ...lines, end].join('\n');
  });
  return `define i32 @f(i32 %n, ptr %a, ptr %b, ptr noalias %c) {
entry:
br label %head
head:
%i = phi i32 [0, %entry], [%next, %b${plans.length}]
%sum = phi i32 [0, %entry], [${knownAt(plans.length).at(-1)}, %b${plans.length}]
%next = add nsw i32 %i, 1
%more = icmp slt i32 %i, %n
br i1 %more, label %b0, label %done
${blocks.join('\n')}
b${plans.length}:
br label %head
done:
ret i32 %sum
}`;
}

export const arbitraryBranchingLoop = (): fc.Arbitrary<string> =>
  fc.array(blockPlan, { minLength: 2, maxLength: 7 }).map(loopText);
