import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Bench } from '../../execute/bench';
import { parameterName } from '../../execute/inputs';
import { Program } from '../../execute/interpreter';
import { verifyFunction } from '../../ir/verifier';
import { compile } from '../../pipeline';
import { toSummary } from '../../report/summary';
import { resolveTarget } from '../../target/resolve-target';
import { parseModule } from '../../testing/parse';
import { scheduled } from '../../testing/staged-loop';
import { EXPANDER_OF } from '../expanders';
import { windowsOfRun } from '../run-plan';

const { machine } = resolveTarget();
const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

/** Runs both functions for n trips. Returns the role of each window that the expanded one went through. */
function rolesVisited(module, fn, { prologs, kernel, epilogs, plainLoop, unroll = 1 }, trips) {
  const roles = new Map([
    ...prologs.map((label) => [label, ['prolog']]),
    [kernel, upTo(unroll).map(() => 'kernel')],
    ...epilogs.map(({ block }) => [block, ['epilog']]),
    [plainLoop, ['plain']],
  ]);
  const visited = [];
  const edge = (_, to) => () => (visited.push(...(roles.get(to) ?? [])), false);
  const [original] = module.functions;
  const bench = new Bench(module, original, false, 2);
  const pinned = new Map([[parameterName(original.parameters[0]), trips]]);
  const trial = bench.run({ seed: trips, style: 'signed', pinned }, 100_000);
  expect(trial.fault).toBeUndefined();
  expect(
    bench.compare(trial, { program: new Program(bench.runtime, fn, { edge }) }, 100_000),
  ).toBeUndefined();
  return visited;
}

describe.each(['classic', 'unroll'])('%s', (expander) => {
  const loopOf = (source, options = {}) => {
    const { analysis } = compile({ source, options: { expander, ...options } });
    return { ...analysis.loops[0], analysis };
  };

  it('computes what the loop did, through the windows that the run plan names', () => {
    const property = fc.property(
      fc.integer({ min: 1, max: 6 }),
      fc.array(fc.nat(7), { minLength: 14, maxLength: 14 }),
      fc.constantFrom('implicit', 'register', 'off'),
      (stages, wishes, hardware) => {
        const { module, body } = scheduled(stages, wishes, hardware, 1);
        expect(EXPANDER_OF[expander].refusal(body, machine)).toBeUndefined();
        const { fn, expansion } = EXPANDER_OF[expander].expand(body, machine);
        expect(verifyFunction(fn)).toEqual([]);
        const shape = { style: expander, ii: 1, stages, unroll: expansion.unroll ?? 1, plainCycles: 1 };
        for (const trips of upTo(stages + 2 * shape.unroll))
          expect(rolesVisited(module, fn, expansion, trips)).toEqual(
            windowsOfRun(shape, trips).map(({ role }) => role),
          );
      },
    );
    fc.assert(property, { seed: 7, numRuns: 30 });
  });

  const lasting = (bound) => `int f(int n, const int *restrict a, int *restrict b) { int x = 0;
    for (int i = 0; i < ${bound}; i++) { x = a[i]; b[i] = x * x * x + x; } return x; }`;

  it.each(['implicit', 'register', 'off'])('is verified for every way through, with counter %s', (form) => {
    const { expansion, verification, stages, analysis } = loopOf(lasting('n'), { hardwareLoops: form });
    const { style, unroll = 1, moves } = expansion;
    expect({ style, moves }).toEqual({ style: expander, moves: [] });
    expect(verification.status).toBe('passed');
    expect(verification.reason).toBeUndefined();
    expect(verification.trips).toEqual(expect.arrayContaining(upTo(stages - 1 + 2 * unroll)));
    expect(toSummary(analysis)).toContain(`trips shorter than ${stages - 1 + unroll}`);
  });

  it.each([20, 21, 22])('keeps the original loop only for what %i trips leave over', (trips) => {
    const { expansion, verification, stages } = loopOf(lasting(trips));
    expect(verification).toMatchObject({ status: 'passed', trips: [trips] });
    expect(expansion.plainLoop !== undefined).toBe((trips - stages + 1) % (expansion.unroll ?? 1) > 0);
  });

  it('finds the count of a loop whose test has become a compare of pointers', () => {
    const source =
      'int f(int n, int *a) { int s = 0; for (int i = 0; i < n; i += 3) s += a[i] * a[i + 1]; return s; }';
    const [{ expansion, verification }] = compile({ source, target: 'scalar', options: { expander } })
      .analysis.loops;
    expect([expansion.style, verification.status]).toEqual([expander, 'passed']);
  });

  it('serves a graph', () => {
    const { expansion, verification } = loopOf(
      'digraph { a [op=load]; m [op=mul]; s [op=store]; a -> m -> s; a -> s [distance=3]; }',
    );
    expect([expansion.style, verification.status]).toEqual([expander, 'passed']);
  });

  it('leaves a loop without a count to peel, and says why', () => {
    const { expansion } = loopOf('int f(int *a) { int i = 0; while (a[i]) i++; return i; }');
    expect(expansion).toMatchObject({ style: 'peel', refused: { style: expander } });
    expect(expansion.refused.reason).toContain('trip count is not known beforehand');
  });

  it(`has ${expander === 'unroll' ? 'no' : 'a'} phi of a phi where a value outlives II`, () => {
    const { expansion, analysis } = loopOf(lasting('n'));
    const { instructions } = parseModule(analysis.llvm).functions[0].blocks.find(
      ({ label }) => label === expansion.kernel,
    );
    const phis = instructions.filter(({ opcode }) => opcode === 'phi');
    const chained = phis.some(({ operands }) => operands.some(({ id }) => phis.some((phi) => phi.id === id)));
    expect(chained).toBe(expander === 'classic');
  });
});
