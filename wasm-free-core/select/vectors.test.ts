// Vector loops, seen from outside: each goes through the whole engine, and must still compute what it did.
import { describe, expect, it } from 'vitest';
import { type Input, analyze } from '../index';

/** The body reads `a`, `b` and `c` at `%pa`, `%pb` and `%pc`. `V` is the vector type and `M` that of its mask. */
function loopOf(body: string, lane = 'i32', lanes = 4) {
  const text = `
target datalayout = "e-p:32:32"
define i32 @f(i32 %n, ptr noalias %a, ptr noalias %b, ptr noalias %c, ${lane} %k, i1 %flag) {
entry:
  %k0 = insertelement V poison, ${lane} %k, i32 0
  %ks = shufflevector V %k0, V poison, <${lanes} x i32> zeroinitializer
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %s = phi i32 [ 0, %entry ], [ ${body.includes('%next =') ? '%next' : '%s'}, %loop ]
  ${['a', 'b', 'c'].map((name) => `%p${name} = getelementptr inbounds ${lane}, ptr %${name}, i32 %i`).join('\n')}
  %x = load V, ptr %pa
  %y = load V, ptr %pb
  ${body.replaceAll('; ', '\n  ')}
  %i.next = add nsw i32 %i, ${lanes}
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i32 ${body.includes('%next =') ? '%next' : '0'}
}`;
  return text.replace(/\bV\b/g, `<${lanes} x ${lane}>`).replace(/\bM\b/g, `<${lanes} x i1>`);
}

function selected(source: string, target: Input['target'] = 'cortex-m55') {
  const { loops, passes, diagnostics } = analyze({ source, target });
  const [loop] = loops;
  if (!loop || loop.status === 'declined') return expect.fail(JSON.stringify(loop ?? diagnostics));
  expect(loop.verification.status, loop.verification.reason).toBe('passed');
  const indexOf = (id: string) => loop.problem.ops.findIndex((op) => op.id === id);
  return {
    ...loop,
    texts: loop.labels.map(({ text }) => text),
    classes: loop.labels.map(({ className }) => className?.replace('vector-', '')).join(' '),
    classOf: (id: string) => loop.labels[indexOf(id)].className,
    latencyOf: (id: string) => loop.problem.ops[indexOf(id)].latency,
    distances: loop.problem.edges
      .filter(({ memory }) => memory)
      .map(({ kind, distance }) => `${kind} ${distance}`),
    remarks: passes.flatMap(({ remarks }) => remarks.map(({ message }) => message)).join('\n'),
  };
}

const stored = (body: string) => `${body}; store V %r, ptr %pc`;
const summed = (body: string, type = 'V', suffix = 'v4i32') =>
  `${body}; %t = call i32 @llvm.vector.reduce.add.${suffix}(${type} %r); %next = add i32 %s, %t`;

describe('the Helium model', () => {
  // The cycles are what llvm-mca 22 gives for each iteration of the same instructions.
  it.each([
    ['load, load, add, store', loopOf(stored('%r = add V %x, %y')), 6],
    ['load, load, vmlava', loopOf(summed('%r = mul V %x, %y')), 4],
    ['load, multiply, store', loopOf(stored('%r = fmul V %x, %ks'), 'float'), 4],
    ['load, vmlas, store', loopOf(stored('%p = mul V %x, %x; %r = add V %p, %ks')), 4],
    ['load, vmlava', loopOf(summed('%r = mul V %x, %x')), 2],
  ])('%s', (_, source, cycles) => {
    expect(selected(source).schedule.ii).toBe(cycles);
  });

  /** The cycles of an iteration, when the operations issue in this order and each waits only for its units. */
  function inOrder(...classNames: string[]) {
    const { machine } = analyze({ source: '', target: 'cortex-m55' });
    const held = new Set<string>();
    let cycle = 0;
    for (let iteration = 0; iteration < 100; iteration++)
      for (const name of classNames) {
        const uses = machine?.classes.get(name)?.uses[0] ?? [];
        const cells = () => uses.map(({ unit, offset }) => `${unit} ${cycle + offset}`);
        while (cells().some((cell) => held.has(cell))) cycle++;
        for (const cell of cells()) held.add(cell);
      }
    return Math.round(cycle / 100);
  }

  it('overlaps a vector operation only with another pipe', () => {
    expect(inOrder('vector-load', 'vector-alu', 'vector-load', 'vector-mul')).toBe(4);
    expect(inOrder('vector-load', 'vector-load', 'vector-alu', 'vector-mul')).toBe(5);
    expect(inOrder('vector-load', 'alu')).toBe(2);
  });

  it('hands a product to a store after one cycle, and to anything else after two', () => {
    const { problem, labels } = selected(
      loopOf(stored('%p = mul V %x, %y; store V %p, ptr %pa; %r = xor V %p, %y')),
    );
    const waits = problem.edges.filter(({ from }) => problem.ops[from].id === 'p');
    expect(Object.fromEntries(waits.map(({ to, latency }) => [labels[to].className, latency]))).toEqual({
      'vector-store': 1,
      'vector-alu': 2,
    });
  });
});

describe('selection for Helium', () => {
  const positive = '%m = icmp sgt V %x, zeroinitializer';
  const widened = '%u = sext V %x to <8 x i32>; %v = sext V %y to <8 x i32>';

  it.each([
    [
      'a predicated add',
      stored(`${positive}; %p = add V %y, %x; %r = select M %m, V %p, V %x`),
      'load load compare alu store',
    ],
    [
      'vpsel',
      stored(`${positive}; %p = add V %y, %x; %r = select M %m, V %p, V %ks`),
      'load load compare alu alu store',
    ],
    ['vmla', stored('%p = mul V %x, %ks; %r = add V %p, %y'), 'load load mul store'],
    ['no vmla of two vectors', stored('%p = mul V %x, %x; %r = add V %p, %y'), 'load load mul alu store'],
    ['vqadd', stored('%r = call V @llvm.sadd.sat.v4i32(V %x, V %y)'), 'load load alu store'],
    ['vaddva', summed(`${positive}; %r = select M %m, V %y, V zeroinitializer`), 'load load compare reduce'],
    [
      'vmaxv',
      '%t = call i32 @llvm.vector.reduce.smax.v4i32(V %x); %next = call i32 @llvm.smax.i32(i32 %s, i32 %t)',
      'load max-across',
    ],
    [
      'a scalar operand',
      stored(
        '%z = load i32, ptr %pb; %z0 = insertelement V poison, i32 %z, i32 0; %zs = shufflevector V %z0, V poison, V zeroinitializer; %r = mul V %x, %zs',
      ),
      'load load mul store',
    ],
    [
      'a vdup',
      stored(
        '%z = load i32, ptr %pb; %z0 = insertelement V poison, i32 %z, i32 0; %zs = shufflevector V %z0, V poison, V zeroinitializer; %r = xor V %x, %zs',
      ),
      'load load alu alu store',
    ],
    [
      'a gather',
      stored(
        '%q = getelementptr i32, ptr %b, V %x; %r = call V @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %q, M splat (i1 true), V poison)',
      ),
      'load gather store',
    ],
    [
      'an intrinsic',
      stored(
        `${positive}; %r = call V @llvm.arm.mve.mulh.predicated.v4i32.v4i1(V %x, V %y, i32 0, M %m, V %y)`,
      ),
      'load load compare mul store',
    ],
  ])('%s', (_, body, classes) => {
    expect(selected(loopOf(body)).classes).toBe(classes);
  });

  it('sums eight products of 16-bit lanes in one instruction', () => {
    const loop = selected(
      loopOf(summed(`${widened}; %r = mul <8 x i32> %u, %v`, '<8 x i32>', 'v8i32'), 'i16', 8),
    );
    expect(loop.texts).toEqual(['load a[i:8]', 'load b[i:8]', 's + Σ(a[i:8] * b[i:8])']);
    expect(loop.schedule.ii).toBe(4);
  });

  it('charges a wide vector for each register', () => {
    const loop = selected(loopOf(stored('%r = add V %x, %y'), 'i32', 8));
    expect(loop.schedule.ii).toBe(12);
    expect(loop.remarks).toContain('fills 2 registers');
  });

  it.each([
    ['float', 4, 'fdiv', 'fdiv', 16 + 3 * 15],
    ['double', 2, 'fadd', 'dadd', 15 + 14],
  ])('leaves %s x %d %s to the scalar unit', (lane, lanes, opcode, className, latency) => {
    const loop = selected(loopOf(stored(`%r = ${opcode} V %x, %y`), lane, lanes));
    expect([loop.classOf('r'), loop.latencyOf('r')]).toEqual([className, latency]);
    expect(loop.remarks).toContain('scalar work');
  });
});

describe('other machines', () => {
  const source = loopOf(stored('%p = mul V %x, %y; %r = xor V %p, %x'), 'i32', 8);
  const one = { latency: 1, uses: [['issue']] };
  const machine = (more: object, classes = {}) => ({
    json: JSON.stringify({
      name: 'M',
      units: { issue: 1 },
      classes: { alu: one, mul: one, fast: one, ...classes },
      rules: [{ match: 'mul:i32', class: 'fast' }],
      ...more,
    }),
  });

  it('times a vector like a lane without a vector unit', () => {
    const loop = selected(source, machine({}));
    expect([loop.classOf('p'), loop.latencyOf('p')]).toEqual(['fast', 1]);
  });

  it('gives a bare vector unit the class of a lane, once for each register', () => {
    const loop = selected(source, machine({ vectors: {} }));
    expect([loop.classOf('p'), loop.latencyOf('p')]).toEqual(['mul', 2]);
  });

  it('prefers a class that is named for vectors', () => {
    const loop = selected(source, machine({ vectors: { bits: 256 } }, { 'vector-alu': one }));
    expect(['x', 'p', 'r'].map(loop.classOf)).toEqual(['alu', 'vector-alu', 'vector-alu']);
  });
});

describe('vector memory dependences', () => {
  it.each([
    [0, ['anti 0']],
    [1, ['anti 0', 'true 1']],
    [9, ['true 2']],
    [-5, ['anti 1']],
  ])('a store %d elements on', (offset, distances) => {
    const body = `%q = getelementptr i32, ptr %pa, i32 ${offset}; store V %x, ptr %q`;
    expect(selected(loopOf(body)).distances.sort()).toEqual(distances);
  });

  it.each([
    ['<i32 0, i32 1, i32 2, i32 3>', ['anti 0']],
    ['<i32 0, i32 1, i32 2, i32 11>', ['anti 0', 'true 2']],
    ['%y', ['anti 0', 'output 1', 'true 1']],
  ])('a scatter at %s', (offsets, distances) => {
    const body = `%q = getelementptr i32, ptr %pa, V ${offsets}; call void @llvm.masked.scatter.v4i32.v4p0(V %x, <4 x ptr> align 4 %q, M splat (i1 true))`;
    expect(selected(loopOf(body)).distances.sort()).toEqual(distances);
  });
});
