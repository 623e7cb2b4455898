import fc from 'fast-check';
import { analyze, type Input, type Machine, type ScheduledLoop } from '../../../wasm-free-core';

/** Schedules the statements of a DOT graph, so that the views' tests see what the engine really gives. */
export function scheduleGraph(
  statements: string,
  rest: Partial<Input> = {},
): { loop: ScheduledLoop; machine: Machine } {
  const { loops, machine, diagnostics } = analyze({
    ...rest,
    source: `digraph { ${statements} }`,
    options: { verify: false, ...rest.options },
  });
  const loop = loops.at(0);
  if (!machine || !loop) throw new Error(diagnostics.at(0)?.message);
  if (loop.status === 'declined') throw new Error(loop.reason);
  return { loop, machine };
}

export const MULTIPLY_ADD = `a [op=load]; b [op=load]; m [op=fmul]; s [op=fadd]; c [op=store];
  a -> m; b -> m; m -> s; s -> c;
  edge [latency=1, distance=1]; a -> a; b -> b; c -> c;`;

const USES = ['', 'x', 'y', 'x | y', 'x y', 'x x@1 x@2', 'y@1', 'x x@2', 'y x@1'];

/** Graphs with their own units, whose operations hold them in every way there is. */
export const anyGraph: fc.Arbitrary<string> = fc
  .record({
    ops: fc.array(fc.tuple(fc.constantFrom(...USES), fc.integer({ min: 1, max: 9 })), {
      minLength: 1,
      maxLength: 10,
    }),
    edges: fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat(2)), { maxLength: 14 }),
  })
  .map(({ ops, edges }) => {
    const nodes = ops.map(
      ([uses, latency], op) => `n${op} [latency=${latency}${uses && `, uses="${uses}"`}];`,
    );
    const arrows = edges.map(([a, b, distance]) => {
      const [from, to] = [a % ops.length, b % ops.length];
      return `n${from} -> n${to} [distance=${from < to ? distance : distance + 1}];`;
    });
    return ['units="x:2 y:1";', ...nodes, ...arrows].join('\n');
  });
