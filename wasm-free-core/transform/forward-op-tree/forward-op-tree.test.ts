import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkEquivalence } from '../../execute/equivalence';
import { instructionsOf } from '../../ir/edit';
import { copyFunction } from '../../ir/module';
import { verifyFunction } from '../../ir/verifier';
import { analyze } from '../../pipeline';
import { arbitraryBranchingLoop } from '../../testing/branching-loops';
import { parseModule } from '../../testing/parse';
import { forwardOpTree } from '.';

function forward(source, options = {}) {
  const module = parseModule(source);
  const [original] = module.functions;
  const transformed = copyFunction(original);
  const outcome = forwardOpTree.run(transformed, { module, options });
  expect(verifyFunction(transformed)).toEqual([]);
  const loops = [{ prologs: [], kernel: 'head' }];
  return {
    ...outcome,
    loop: outcome.trace?.().loops[0],
    ids: instructionsOf(transformed).map(({ id }) => id),
    verdict: () => checkEquivalence({ module, original, transformed, loops, assumeNoAlias: false })[0].status,
  };
}

/** The body starts in the block `first`, and its last block falls into the latch. */
const loop = (body) => `
declare void @log()
define void @f(i32 %n, ptr noalias %a, ptr noalias %b, ptr noalias %c) {
entry:
  br label %head
head:
  %i = phi i32 [0, %entry], [%next, %latch]
  %next = add nsw i32 %i, 1
  %ai = getelementptr inbounds i32, ptr %a, i32 %i
  %an = getelementptr inbounds i32, ptr %a, i32 %next
  %bi = getelementptr inbounds i32, ptr %b, i32 %i
  %ci = getelementptr inbounds i32, ptr %c, i32 %i
  %more = icmp slt i32 %i, %n
  br i1 %more, label %first, label %done
first:
  ${body}
  br label %latch
latch:
  br label %head
done:
  ret void
}`;

/** `x = a[i]; before; if (x > 0) inside; c[i] = read;` */
const aroundIf = (inside, before = '', read = '%x') =>
  loop(`%x = load i32, ptr %ai
  ${before}
  %test = icmp sgt i32 %x, 0
  br i1 %test, label %then, label %join
then:
  ${inside}
  br label %join
join:
  store i32 ${read}, ptr %ci`);

const blocksOf = ({ statements }) =>
  statements.map(({ blocks }) => blocks.map(({ label }) => label).join(' '));

describe('statements', () => {
  it('makes a region of a branch on data, and blocks of a branch on the counter', () => {
    const source = aroundIf('store i32 0, ptr %bi');
    expect(blocksOf(forward(source).loop)).toEqual(['first then', 'join']);
    expect(blocksOf(forward(source.replace('sgt i32 %x', 'sgt i32 %i')).loop)).toEqual([
      'first',
      'then',
      'join',
    ]);
  });

  it('starts a region further up where its arms have a second way in', () => {
    const { loop: traced } = forward(
      loop(`%x = load i32, ptr %ai
      %early = icmp slt i32 %i, 3
      br i1 %early, label %second, label %else
    second:
      %test = icmp sgt i32 %x, 0
      br i1 %test, label %join, label %else
    else:
      store i32 1, ptr %bi
      br label %join
    join:
      store i32 %x, ptr %ci`),
    );
    expect(blocksOf(traced)).toEqual(['first second else', 'join']);
  });

  it('leaves a loop with an exit on data alone', () => {
    const result = forward(aroundIf('').replace('label %then, label %join', 'label %then, label %done'));
    expect(result).toMatchObject({ changed: false, remarks: [{ message: expect.stringContaining('exit') }] });
  });
});

describe('trees', () => {
  it('copies a tree out of a region, and sweeps what only the reader needed', () => {
    const result = forward(aroundIf('store i32 0, ptr %bi', '%y = mul i32 %x, %i', '%y'));
    expect(result.stats).toMatchObject({
      treesForwarded: 1,
      instructionsCopied: 1,
      loadsForwarded: 1,
      statementsChanged: 1,
    });
    expect(result.ids.filter((id) => /^[xy]/.test(id))).toEqual(['x', 'x.copy', 'y.copy']);
    expect(result.verdict()).toBe('passed');
  });

  it('copies to the entry of a region, and keeps what is dead in its arms', () => {
    const before = '%y = xor i32 %x, 5\n br label %region\nregion:';
    const { ids, verdict } = forward(aroundIf('%unread = add i32 %y, 1', before, '0'));
    expect(ids.indexOf('y.copy')).toBeLessThan(ids.indexOf('test'));
    expect(ids).toContain('unread');
    expect(ids).not.toContain('x');
    expect(verdict()).toBe('passed');
  });

  it('does not count an affine use', () => {
    expect(forward(aroundIf('', '%y = mul i32 %i, 3', '%y')).changed).toBe(false);
  });

  it.each([
    ['store i32 0, ptr %ai', 'write'],
    ['store i8 0, ptr %ai', 'write'],
    ['call void @log()', 'write'],
    ['store i32 0, ptr %an', undefined],
    ['store i32 0, ptr %bi', undefined],
  ])('judges a load across “%s”', (inside, why) => {
    expect(forward(aroundIf(inside)).loop.crossings.map(({ refusal }) => refusal?.why)).toEqual([why]);
  });

  it('takes no notice of a write on another path', () => {
    const result = forward(
      loop(`%x = load i32, ptr %ai
      %early = icmp slt i32 %i, 3
      br i1 %early, label %then, label %else
    then:
      store i32 0, ptr %ai
      br label %latch
    else:
      store i32 %x, ptr %ci`),
    );
    expect([result.stats.loadsForwarded, result.verdict()]).toEqual([1, 'passed']);
  });

  it('reloads a value from where it was stored, if that cell is safe', () => {
    const result = forward(aroundIf('store i32 0, ptr %ai', 'store i32 %x, ptr %bi'));
    expect(result.loop.crossings[0].copies).toMatchObject([{ how: 'reload', cell: 'b[i]' }]);
    expect(result.stats).toMatchObject({ loadsForwarded: 1, reloads: 0 });
    expect(result.verdict()).toBe('passed');
    expect(forward(aroundIf('store i32 0, ptr %ai\n store i32 %x, ptr %bi')).changed).toBe(false);
  });

  it.each(['freeze i32 %x', 'sdiv i32 7, %x', 'load volatile i32, ptr %bi'])('stops at “%s”', (text) => {
    const { crossings } = forward(aroundIf('', `%y = ${text}`, '%y')).loop;
    expect(crossings).toMatchObject([{ refusal: { why: 'effect', at: 'y' } }]);
  });

  it('copies a shared subtree once, and refuses a tree that is too large', () => {
    const squares = (count) => {
      const lines = Array.from({ length: count }, (_, k) => `%s${k + 1} = mul i32 %s${k}, %s${k}`);
      return forward(aroundIf('', ['%s0 = xor i32 %x, 1', ...lines].join('\n'), `%s${count}`));
    };
    expect(squares(30).stats.instructionsCopied).toBe(31);
    expect(squares(3000).loop.crossings).toMatchObject([{ refusal: { why: 'size' } }]);
  });
});

it('really goes wrong when told to forward the load anyway', () => {
  const result = forward(aroundIf('store i32 0, ptr %ai'), { mistakes: ['forward-load-anyway'] });
  expect(result.remarks.map(({ message }) => message).join()).toContain('Deliberately wrong');
  expect(result.verdict()).toBe('failed');
});

it('keeps the spans and names of the source', () => {
  const source = `void f(int n, int *restrict a, int *restrict b, int *restrict c) {
    for (int i = 0; i < n; i++) { int y = a[i] * 3; if (b[i] < 0) b[i] = 0; c[i] = y; } }`;
  const { passes } = analyze({ source, options: { passes: ['canonicalize', 'forward-op-tree'] } });
  const [{ message, span }] = passes.find(({ name }) => name === 'forward-op-tree').remarks;
  expect(message).toBe('Statement B now gets y from 1 copied instruction and 1 load, and no longer from A.');
  expect(source.slice(span.start, span.end)).toBe('a[i] * 3');
});

it('costs no operation where if-conversion finds a copy equal to its original', () => {
  const source = `void f(int n, int *restrict b, int *restrict c) {
    for (int i = 0; i < n; i++) { int y = (i ^ 5) * i; if (b[i] < y) b[i] = 0; c[i] = y; } }`;
  const [forwarded, plain] = [[], ['forward-op-tree']].map((without) =>
    analyze({ source, options: { without } }),
  );
  expect(forwarded.passes.find(({ name }) => name === 'forward-op-tree').stats.instructionsCopied).toBe(2);
  expect(forwarded.loops[0].problem.ops).toHaveLength(plain.loops[0].problem.ops.length);
});

it('computes the same on generated loops', () => {
  const seen = new Set();
  fc.assert(
    fc.property(arbitraryBranchingLoop(), (source) => {
      const { changed, loop: traced, verdict } = forward(source);
      for (const { copies, refusal } of traced?.crossings ?? [])
        for (const kind of [refusal?.why, ...copies.map(({ how }) => how)]) seen.add(kind);
      if (changed) expect(verdict()).toBe('passed');
    }),
    { seed: 5, numRuns: 80 },
  );
  expect([...seen]).toEqual(expect.arrayContaining(['copy', 'load', 'reload', 'write', 'phi', 'effect']));
});
