import { describe, expect, it } from 'vitest';
import { Program } from '../execute/interpreter';
import { Runtime } from '../execute/runtime';
import { compile } from '../pipeline';
import { twoExitLoop } from '../testing/exit-loops';
import { parseModule } from '../testing/parse';
import { cyclesUntil, exitRoute, firstToLeave } from './exit-route';

const ZEROS = { pristine: true, cell: () => 0, describe: String, answer: () => 0, stackSlot: () => 0 };
const range = (length) => Array.from({ length }, (_, index) => index);

/** The blocks that the emitted code enters, and how often it runs each opcode. */
function reallyRun(module, operands) {
  const [labels, opcodes] = [[], []];
  const runtime = new Runtime(module);
  runtime.begin(ZEROS, 100_000);
  new Program(runtime, module.functions[0], {
    edge: (_, to) => () => labels.push(to) < 0,
    watch: (instruction) => () => opcodes.push(instruction.opcode),
  }).run([...operands, runtime.space.region(0), runtime.space.region(1)]);
  return { labels, count: (opcode) => opcodes.filter((each) => each === opcode).length };
}

const cases = ['vliw4', 'ultrasparc', 'itanium2'].flatMap((target) => [
  [target, true],
  [target, false],
]);

describe.each(cases)('leaving by a side exit on %s (counted: %s)', (target, isCounted) => {
  const compilation = compile({
    source: twoExitLoop(isCounted),
    target,
    options: { verify: false, rotate: false },
  });
  const [loop] = compilation.analysis.loops;
  const step = compilation.peelSteps(loop.id).at(-1);
  const { stages, schedule, problem } = loop;
  const runs = (isCounted ? range(stages + 2).map((index) => index + 1) : [Infinity]).flatMap((trips) =>
    range(Math.min(trips, stages + 2)).flatMap((iteration) =>
      loop.sideExits.map((op, index) => ({
        trips,
        index,
        route: exitRoute(step, loop, trips, { op, iteration }),
      })),
    ),
  );

  it('visits the blocks, and runs the operations, that the emitted code does', () => {
    const module = parseModule(compilation.analysis.llvm);
    const drawn = new Set([...step.blocks.slice(1), ...step.sideBlocks].map(({ label }) => label));
    expect(loop.sideExits).toHaveLength(2);
    for (const { trips, index, route } of runs) {
      const real = reallyRun(module, [Math.min(trips, 999), ...[-1, -1].with(index, route.iteration)]);
      expect(real.labels.filter((label) => drawn.has(label))).toEqual([
        ...route.visits.slice(1).flatMap(({ block, passes }) => Array(passes).fill(block.label)),
        ...route.sideBlocks.map(({ label }) => label),
      ]);
      for (const opcode of ['load', 'fmul', 'store']) {
        const isIt = (op) => loop.labels[op].code.some((line) => line.includes(`${opcode} `));
        const issued = route.iterations.flatMap(({ ops }) =>
          ops.filter(({ fate }, op) => fate !== 'never' && isIt(op)),
        );
        expect(issued).toHaveLength(real.count(opcode));
      }
    }
  });

  it('drains and finishes just what the side blocks hold', () => {
    for (const { route } of runs) {
      const late = route.iterations.flatMap(({ ops }, iteration) =>
        ops.flatMap(({ fate }, op) =>
          fate === 'drained' || fate === 'sunk' ? [`${fate} ${problem.ops[op].id} ${iteration}`] : [],
        ),
      );
      const work = route.sideBlocks.flatMap(({ role, work }) =>
        work.map(
          ({ op, copy }) => `${role === 'finish' ? 'sunk' : 'drained'} ${op} ${route.iteration - copy.age}`,
        ),
      );
      expect(late.sort()).toEqual(work.sort());
    }
  });

  it('keeps exactly the work of the original loop, and every latency', () => {
    for (const { route } of runs)
      route.iterations.forEach(({ ops }, iteration) => {
        const kept = ops.map(({ fate }) => fate !== 'discarded' && fate !== 'never');
        expect(kept).toEqual(ops.map((_, op) => (iteration - route.iteration || op - route.op) <= 0));
        for (const { from, to, latency, distance } of problem.edges) {
          const reader = route.iterations[iteration + distance]?.ops[to];
          if (kept[from] && reader?.cycle !== undefined && reader.fate !== 'discarded')
            expect(reader.cycle - ops[from].cycle).toBeGreaterThanOrEqual(latency);
        }
      });
  });

  it('knows the first iteration to leave by each block of the front', () => {
    for (const op of loop.sideExits) {
      const stage = Math.floor(schedule.placements[op].cycle / schedule.ii);
      for (const block of step.blocks.slice(1 + stage, 1 + stages)) {
        const departure = { op, iteration: firstToLeave(block, stage, stages) };
        expect(exitRoute(step, loop, Infinity, departure).visits.at(-1)).toEqual({ block, passes: 1 });
      }
    }
  });
});

it('counts an unpipelined run up to the last operation that precedes the exit', () => {
  const schedule = { ii: 10, placements: [6, 3, 9].map((cycle) => ({ cycle, alternative: 0 })) };
  expect(cyclesUntil(schedule, { op: 1, iteration: 2 })).toBe(27);
});
