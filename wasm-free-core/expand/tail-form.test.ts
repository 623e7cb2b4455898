import { describe, expect, it } from 'vitest';
import { type MaskedLoop, maskedLoop } from '../testing/masked-loops';
import { expectSoundPipeline } from '../testing/soundness';

const store = (value: string) => `call void @llvm.masked.store(VEC ${value}, ptr %q, MASK %mask)`;
const reduce = (name: string, value: string) => `call i32 @llvm.vector.reduce.${name}(VEC ${value})`;
const sum = (name: string, value: string) => `%part = ${reduce(name, value)}\n %total = add i32 %hash, %part`;
const picks = (...lanes: number[]) => `<4 x i32> <${lanes.map((lane) => `i32 ${lane}`).join(', ')}>`;

const scheduled = (shape: MaskedLoop) =>
  expectSoundPipeline({ source: maskedLoop(shape), target: 'cortex-m55' });

/** Whether operations overlap is up to the scheduler, so it has a test of its own. */
const obstacles = (shape: MaskedLoop) =>
  scheduled(shape)
    .tailForm?.checks.filter(({ holds, condition }) => !holds && condition !== 'overlap')
    .map(({ condition }) => condition);

describe('the form of a tail-predicated loop', () => {
  it('is dlstp and letp for a copy, and names the operations that letp would drop', () => {
    const { tailForm, labels } = scheduled({ body: store('%x') });
    expect(tailForm?.form).toBe('implicit');
    expect(tailForm?.overhead.flatMap((op) => labels[op].code)).toEqual([
      expect.stringContaining('vctp32'),
      expect.stringContaining('%left.next'),
    ]);
  });

  it('is explicit when vector operations of two iterations share a pass', () => {
    const chain = `%y = mul VEC %x, %x\n %z = mul VEC %y, %x\n %v = mul VEC %z, %x\n %w = mul VEC %v, %v\n ${store('%w')}`;
    const { tailForm, schedule } = scheduled({ body: chain });
    const failures = tailForm?.checks.filter(({ holds }) => !holds);
    expect(tailForm?.form).toBe('explicit');
    expect(failures?.map(({ condition }) => condition)).toEqual(['overlap']);
    for (const op of failures?.[0].ops ?? [])
      expect(schedule.placements[op].cycle).toBeGreaterThanOrEqual(schedule.ii);
  });

  it.each<[string, MaskedLoop]>([
    ['a sum of lanes that are zero when off', { body: sum('add', '%x') }],
    [
      'a maximum of lanes that cannot win when off',
      { body: `%y = select MASK %mask, VEC %x, VEC splat (i32 -2147483648)\n ${sum('smax', '%y')}` },
    ],
    [
      'an accumulator that keeps its lanes',
      {
        body: '%y = mul VEC %acc, %x\n %acc.next = select MASK %mask, VEC %y, VEC %acc',
        after: `%extra = ${reduce('add', '%acc.next')}`,
      },
    ],
    [
      'lanes that move up',
      {
        body: `%acc.next = add VEC %x, %x\n %y = shufflevector VEC %acc, VEC %x, ${picks(3, 4, 5, 6)}\n ${store('%y')}`,
      },
    ],
  ])('finds no obstacle in %s', (_, shape) => expect(obstacles(shape)).toEqual([]));

  it.each<[string, MaskedLoop]>([
    ['one-count', { body: store('%x'), beyond: 4 }],
    ['mask-use', { body: `%y = zext MASK %mask to VEC\n ${store('%y')}` }],
    ['stores', { body: 'store VEC %x, ptr %q' }],
    [
      'widths',
      {
        body: `%y = sext VEC %x to <4 x i64>\n %z = mul <4 x i64> %y, %y\n %w = trunc <4 x i64> %z to VEC\n ${store('%w')}`,
      },
    ],
    ['inactive-lanes', { body: sum('smin', '%x') }],
    ['inactive-lanes', { body: `%y = add VEC %x, splat (i32 1)\n ${sum('add', '%y')}` }],
    ['inactive-lanes', { body: `%y = shufflevector VEC %x, VEC %x, ${picks(3, 2, 1, 0)}\n ${store('%y')}` }],
    ['live-outs', { body: '%y = add VEC %x, splat (i32 1)', after: `%extra = ${reduce('add', '%y')}` }],
  ])('is explicit where the check on %s fails', (condition, shape) =>
    expect(obstacles(shape)).toEqual([condition]),
  );
});
