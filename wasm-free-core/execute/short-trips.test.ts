import { describe, expect, it } from 'vitest';
import { I32 } from '../ir/types';
import { local } from '../ir/values';
import { parseModule } from '../testing/parse';
import { compareShortTrips } from './short-trips';
import type { SteeredLoop } from './verdicts';

const around = (
  key: string,
  loop: string,
) => `define i32 @f(i32 %n, i32 %key, ptr noalias %a, ptr noalias %b) {
entry:
  %open = icmp eq i32 %key, ${key}
  br i1 %open, label %first, label %skip
${loop}
  ret i32 %out
skip:
  ret i32 0
}`;

const ORIGINAL = `first:
  %i = phi i32 [ 0, %entry ], [ %next, %first ]
  %from = getelementptr i32, ptr %a, i32 %i
  %x = load i32, ptr %from
  %to = getelementptr i32, ptr %b, i32 %i
  store i32 %x, ptr %to
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %first, label %exit
exit:
  %out = phi i32 [ %x, %first ]`;

/** Two stages. The phis of the epilog say what a single trip brings it. */
const pipeline = ({ value = '%x0', index = '0', result = '%x0', drains = true }) => `first:
  %x0 = load i32, ptr %a
  br i1 poison, label %kernel, label %epilog
kernel:
  %i = phi i32 [ 0, %first ], [ %next, %kernel ]
  %x = phi i32 [ %x0, %first ], [ %x1, %kernel ]
  %to = getelementptr i32, ptr %b, i32 %i
  store i32 %x, ptr %to
  %next = add i32 %i, 1
  %from = getelementptr i32, ptr %a, i32 %next
  %x1 = load i32, ptr %from
  br i1 poison, label %kernel, label %epilog
epilog:
  %last = phi i32 [ ${value}, %first ], [ %x1, %kernel ]
  %at = phi i32 [ ${index}, %first ], [ %next, %kernel ]
  %result = phi i32 [ ${result}, %first ], [ %x1, %kernel ]
  %dead = phi i32 [ poison, %first ], [ %x, %kernel ]
  %end = getelementptr i32, ptr %b, i32 %at
  ${drains ? 'store i32 %last, ptr %end' : ''}
  br label %exit
exit:
  %out = phi i32 [ %result, %epilog ]`;

function setUp(faults: Parameters<typeof pipeline>[0], key = '777') {
  const module = parseModule(around(key, ORIGINAL));
  const shared = { exit: 'exit', results: [local({ id: 'out', type: I32 })] };
  const before = {
    ...shared,
    fn: module.functions[0],
    tests: new Map([['first', { stay: 'first', leave: 'exit' }]]),
  };
  const after: SteeredLoop = {
    ...shared,
    fn: parseModule(around(key, pipeline(faults))).functions[0],
    tests: new Map(['first', 'kernel'].map((label) => [label, { stay: 'kernel', leave: 'epilog' }])),
  };
  const compare = compareShortTrips({ module, before, assumeNoAlias: false, maxTrips: 4 });
  const storesOf = ({ fn }: SteeredLoop) =>
    fn.blocks.flatMap(({ instructions }) =>
      instructions.filter(({ opcode }) => opcode === 'store').map(({ id }) => id),
    );
  return {
    run: (trips: number) => compare(after, trips),
    original: storesOf(before),
    stores: storesOf(after),
  };
}

describe('a steered pipeline', () => {
  it('is the same for every trip count, with poison in a dead value', () =>
    expect([1, 2, 3, 4].map(setUp({}).run)).toEqual(['same', 'same', 'same', 'same']));

  it('stores poison for the short trip only', () => {
    const { run, stores } = setUp({ value: 'poison', result: 'poison' });
    expect(run(1)).toEqual({
      kind: 'stores-poison',
      instruction: stores[1],
      detail: 'stores poison in %b[0]',
    });
    expect(run(2)).toBe('same');
  });

  it('uses poison as an address', () => {
    const { run, stores } = setUp({ index: 'poison' });
    expect(run(1)).toMatchObject({ kind: 'uses-poison', instruction: stores[1] });
  });

  it("misses one of the original's stores", () => {
    const { run, original } = setUp({ drains: false });
    expect(run(3)).toMatchObject({
      kind: 'missing-store',
      instruction: original[0],
      detail: expect.stringContaining('%b[2]'),
    });
  });

  it('hands on a wrong result', () =>
    expect(setUp({ result: 'poison' }).run(1)).toMatchObject({ kind: 'wrong-result', instruction: 'out' }));

  it('is untested if no input reaches the loop', () => expect(setUp({}, 'poison').run(1)).toBe('untested'));
});
