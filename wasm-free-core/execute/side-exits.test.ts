import { describe, expect, it, vi } from 'vitest';
import { type Input, analyze } from '../index';
import { type Instruction, isPhi } from '../ir/instructions';
import { type Func, copyFunction } from '../ir/module';
import { local } from '../ir/values';
import type * as ControlEdges from '../select/control-edges';
import { parseModule } from '../testing/parse';
import { listOf } from './data';
import { checkEquivalence } from './equivalence';

const sabotage = vi.hoisted(() => ({ unguardedOpcode: '' }));

vi.mock('../select/control-edges', async (importOriginal) => {
  const original = await importOriginal<typeof ControlEdges>();
  const exitEdges: typeof original.exitEdges = (operations, ...rest) => {
    const edges = original.exitEdges(operations, ...rest);
    const always = edges.always.filter(({ to }) => operations[to].main.opcode !== sabotage.unguardedOpcode);
    return { ...edges, always };
  };
  return { ...original, exitEdges };
});

const taking = (latency: number) => ({ latency, uses: [['issue']] });
const DEEP = {
  json: JSON.stringify({
    name: 'Deep',
    units: { issue: 16 },
    classes: { alu: taking(1), load: taking(2), mul: taking(4), div: taking(1) },
    hardwareLoop: {},
    nonFaultingLoads: true,
  }),
};

interface Shape {
  /** Defines `%leave`. */
  readonly test: string;
  readonly phis?: string;
  /** What follows the exit. */
  readonly rest?: string;
  readonly bound?: string;
}

/** `%p` and `%q` point at this iteration's elements of two arrays, and `%to` at that of a third. */
const search = ({ test, phis = '', rest = '', bound = '%n' }: Shape) => `
define i32 @f(i32 %n, i32 %key, ptr noalias %a, ptr noalias %b, ptr noalias %out) {
entry:
  %any = icmp sgt i32 ${bound}, 0
  br i1 %any, label %loop, label %none
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  ${phis}
  %p = getelementptr i32, ptr %a, i32 %i
  %q = getelementptr i32, ptr %b, i32 %i
  %to = getelementptr i32, ptr %out, i32 %i
  ${test}
  br i1 %leave, label %found, label %latch
latch:
  ${rest}
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, ${bound}
  br i1 %more, label %loop, label %none
found:
  ret i32 %i
none:
  ret i32 -1
}`;

const X = '%x = load i32, ptr %p\n';
const KEY = `${X} %leave = icmp eq i32 %x, %key`;

function pipelined(source: string, target: Input['target'] = DEEP) {
  const { loops, llvm } = analyze({ source, target });
  const [loop] = loops;
  if (loop.status === 'declined' || !loop.expansion) return expect.fail('the loop was not expanded');
  return { ...loop, expansion: loop.expansion, llvm };
}

function expectEveryWayOut(source: string) {
  const { verification, stages } = pipelined(source);
  expect(stages).toBeGreaterThan(1);
  expect(verification.status, verification.reason).toBe('passed');
  expect(verification.reason).toBeUndefined();
  expect(verification.exits?.length).toBeGreaterThan(0);
  for (const { iterations, missed } of verification.exits ?? []) {
    expect(iterations.slice(0, stages + 2)).toEqual(listOf(stages + 2, (iteration) => iteration));
    expect(iterations.at(-1)).toBeGreaterThan(stages + 8);
    expect(missed).toEqual([]);
  }
}

describe('each copy of an exit is taken, in every early iteration and a late one', { timeout: 0 }, () => {
  it.each<[string, Shape]>([
    ['a key', { test: KEY }],
    [
      'one value of a byte',
      { test: '%x = load i8, ptr %p\n %y = zext i8 %x to i32\n %leave = icmp eq i32 %y, 200' },
    ],
    ['all values but one', { test: `${X} %leave = icmp ne i32 %x, 123456` }],
    [
      'a large constant',
      {
        test: '%r = getelementptr i64, ptr %a, i32 %i\n %x = load i64, ptr %r\n %leave = icmp eq i64 %x, 81985529216486895',
      },
    ],
    ['a flag', { test: '%x = load i8, ptr %p\n %leave = trunc i8 %x to i1' }],
    ['a product', { test: `${X} %y = mul i32 %x, 7\n %leave = icmp eq i32 %y, 7007` }],
    ['two loads', { test: `${X} %y = load i32, ptr %q\n %z = and i32 %x, %y\n %leave = icmp eq i32 %z, 15` }],
    [
      'two tests',
      {
        test: `${X} %y = load i32, ptr %q\n %s = icmp eq i32 %x, 77\n %t = icmp sgt i32 %y, 5000\n %leave = and i1 %s, %t`,
      },
    ],
    [
      'a float',
      { test: '%x = load float, ptr %p\n %y = fmul float %x, 4.0\n %leave = fcmp oeq float %y, 101.0' },
    ],
    ['a NaN', { test: '%x = load float, ptr %p\n %leave = fcmp uno float %x, 0.0' }],
    [
      'a sum of squares',
      {
        phis: '%sum = phi i32 [ 0, %entry ], [ %more.sum, %latch ]',
        test: `%x = load i8, ptr %p\n %y = zext i8 %x to i32\n %z = mul i32 %y, %y
          %more.sum = add i32 %sum, %z\n %leave = icmp ugt i32 %more.sum, 900`,
      },
    ],
    ['a key, under a constant count', { test: KEY, bound: '100' }],
  ])('when it tests %s', (_, shape) => expectEveryWayOut(search(shape)));

  it('in a string', () =>
    expectEveryWayOut(`define ptr @f(ptr %s) {
      entry:
        br label %loop
      loop:
        %p = phi ptr [ %s, %entry ], [ %next, %loop ]
        %next = getelementptr i8, ptr %p, i32 1
        %c = load i8, ptr %p
        %end = icmp eq i8 %c, 0
        br i1 %end, label %exit, label %loop
      exit:
        ret ptr %p
      }`));

  it('in a list', () =>
    expectEveryWayOut(`define ptr @f(ptr %head, i32 %key) {
      entry:
        br label %loop
      loop:
        %node = phi ptr [ %head, %entry ], [ %link, %latch ]
        %field = getelementptr i8, ptr %node, i32 8
        %x = load i32, ptr %field
        %y = mul i32 %x, 3
        %hit = icmp eq i32 %y, %key
        br i1 %hit, label %exit, label %latch
      latch:
        %link = load ptr, ptr %node
        %last = icmp eq ptr %link, null
        br i1 %last, label %exit, label %loop
      exit:
        %result = phi ptr [ %node, %loop ], [ null, %latch ]
        ret ptr %result
      }`));

  it('when the kernel lies beyond a long run of unlikely data', () => {
    const slow = { json: DEEP.json.replace('"load":{"latency":2', '"load":{"latency":28') };
    const { stages, verification } = pipelined(
      search({ test: `${X} %leave = icmp ne i32 %x, 123456` }),
      slow,
    );
    expect(stages).toBeGreaterThan(28);
    expect(verification).toMatchObject({ status: 'passed', exits: [{ missed: [] }] });
  });

  it('unless no data can take it, which the verdict says', () =>
    expect(
      pipelined(search({ test: `${X} %y = mul i32 %x, 2\n %leave = icmp eq i32 %y, 7` })).verification,
    ).toMatchObject({
      status: 'passed',
      reason: 'No input was found that takes the side exit.',
      exits: [{ iterations: [] }],
    }));
});

describe('a broken way out fails', { timeout: 0 }, () => {
  /** The exit is rare. A division waits for it, and slow work follows, so older iterations have stores to drain. */
  const source = search({
    test: `%y = load i32, ptr %q\n ${X} %leave = icmp eq i32 %x, 31337`,
    rest: `%odd = or i32 %y, 1\n %ratio = udiv i32 1000, %odd\n %square = mul i32 %ratio, %y
      store i32 %square, ptr %to`,
  }).replace('ret i32 %i', 'ret i32 %y');
  const { expansion, llvm } = pipelined(source);
  const [exit] = expansion.sideExits;
  const module = parseModule(source);
  const [output] = parseModule(llvm).functions;

  const verdictOn = (transformed: Func) =>
    checkEquivalence({
      module,
      original: module.functions[0],
      transformed,
      loops: [expansion],
      assumeNoAlias: false,
    })[0];

  /** The verdict on each way of changing one instruction of these blocks into the ones that `change` offers. */
  function verdictsAfter(labels: readonly string[], change: (instruction: Instruction) => Instruction[][]) {
    const verdicts = output.blocks.flatMap(({ label, instructions }, block) =>
      instructions.flatMap((instruction, position) =>
        (labels.includes(label) ? change(instruction) : []).map((replacement) => {
          const mutant = copyFunction(output);
          mutant.blocks[block].instructions.splice(position, 1, ...replacement);
          return verdictOn(mutant);
        }),
      ),
    );
    expect(verdicts.length).toBeGreaterThan(1);
    return verdicts;
  }

  function expectFailures(verdicts: ReturnType<typeof verdictsAfter>, reason: RegExp) {
    for (const verdict of verdicts)
      expect(verdict).toMatchObject({ status: 'failed', reason: expect.stringMatching(reason) });
  }

  it('where the unbroken one passes', () => expect(verdictOn(output).status).toBe('passed'));

  it('when a side epilog loses any one of its stores', () =>
    expectFailures(
      verdictsAfter(exit.epilogs, ({ opcode }) => (opcode === 'store' ? [[]] : [])),
      /takes a side exit in iteration \d+ and never stores/,
    ));

  it("when the finish block is handed another iteration's value along any one edge", () => {
    // Every version of `%y` is named after it.
    const versionsIn = (label: string) =>
      output.blocks
        .flatMap((block) => (block.label === label ? block.instructions : []))
        .filter(({ id }) => id.startsWith('y.'));
    const verdicts = verdictsAfter([exit.finish], (each) =>
      isPhi(each) && each.id.startsWith('y.')
        ? each.sources.flatMap((from, index) => {
            const [right] = each.operands.slice(index);
            const wrong = versionsIn(from).find(({ id }) => right.kind === 'local' && id !== right.id);
            return wrong ? [[{ ...each, operands: each.operands.with(index, local(wrong)) }]] : [];
          })
        : [],
    );
    expectFailures(verdicts, /takes a side exit/);
  });

  it('when the copy of the exit in any one block is never taken', () =>
    expectFailures(
      verdictsAfter(
        exit.branches.map(({ from }) => from),
        (each) => (each.opcode === 'br' ? [[{ ...each, operands: [], targets: [each.targets[1]] }]] : []),
      ),
      /the transformed code/,
    ));

  it('when a load is early without its mark', () =>
    expectFailures(
      verdictsAfter([`${expansion.kernel}.stay`, expansion.kernel], (each) =>
        each.metadata?.speculative ? [[{ ...each, metadata: undefined }]] : [],
      ),
      /reads %[ab]\[\d+\], which the original never touches/,
    ));

  it.each([
    ['store', 'store i32 %i, ptr %to', /writes %out\[\d+\], which the original never writes/],
    ['udiv', '%r = udiv i32 1000, %d\n %s = mul i32 %r, %r\n store i32 %s, ptr %to', /divides by zero/],
  ])('when a %s loses its control edge', (opcode, rest, reason) => {
    const guarded = search({
      test: `${X} %d = sub i32 %x, 31337\n %z = mul i32 %d, 3\n %leave = icmp eq i32 %z, 0`,
      rest,
    });
    expect(pipelined(guarded).verification.status).toBe('passed');
    sabotage.unguardedOpcode = opcode;
    try {
      expectFailures([pipelined(guarded).verification], reason);
    } finally {
      sabotage.unguardedOpcode = '';
    }
  });
});

describe('a load of something that the original leaves alone', () => {
  const masked = (address: string, mask: string) =>
    `call <1 x i32> @llvm.masked.load.v1i32.p0(ptr align 4 ${address}, <1 x i1> ${mask}, <1 x i32> zeroinitializer)`;

  it.each([
    ['at a poison address', 'load i32, ptr poison'],
    ['at null', 'load i32, ptr null'],
    ['at a wild address', 'load i32, ptr inttoptr (i64 -81985529216486895 to ptr)'],
    ['masked, at a poison address', masked('poison', '<i1 true>')],
    ['masked, in another array', masked('%q', '<i1 true>')],
    ['under a poison mask', masked('%q', 'poison')],
  ])('%s passes only if it is marked', (_, load) => {
    const module = parseModule(search({ test: KEY }));
    const statusWith = (mark: string) => {
      const [transformed] = parseModule(
        `${search({ test: `%z = ${load}${mark}\n ${KEY}` })}\n!0 = !{}`,
      ).functions;
      const loops = [{ prologs: [], kernel: 'loop' }];
      return checkEquivalence({
        module,
        original: module.functions[0],
        transformed,
        loops,
        assumeNoAlias: false,
      })[0].status;
    };
    expect([statusWith(', !speculative !0'), statusWith('')]).toEqual(['passed', 'failed']);
  });
});
