// Selection, seen from outside: each loop goes through the whole engine, and must still compute what it did.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type Input, analyze } from '../index';

/** A counted loop that loads `%x` from a[i] and `%y` from b[i], and carries `%next` round as `%s`. */
const loopOf = (body: string, type = 'i32', carried = type, rest = '') => `
define ${carried} @f(i32 %n, ptr noalias %a, ptr noalias %b, ptr noalias %c, ${carried} %k) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %s = phi ${carried} [ %k, %entry ], [ %next, %loop ]
  %pa = getelementptr inbounds ${type}, ptr %a, i32 %i
  %pb = getelementptr inbounds ${type}, ptr %b, i32 %i
  %pc = getelementptr inbounds ${carried}, ptr %c, i32 %i
  %x = load ${type}, ptr %pa
  %y = load ${type}, ptr %pb
  ${body.replaceAll('; ', '\n  ')}
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret ${carried} %next
}
${rest}`;

function selected(target: Input['target'], source: string) {
  const { loops, passes, diagnostics } = analyze({ source, target, options: { without: ['vectorize'] } });
  const [loop] = loops;
  if (!loop || loop.status === 'declined') return expect.fail(JSON.stringify(loop ?? diagnostics));
  expect(loop.verification.status, loop.verification.reason).toBe('passed');
  const { ops, edges } = loop.problem;
  const indexOf = (id: string) => ops.findIndex((op) => op.id === id);
  return {
    ...loop,
    classes: loop.labels.map(({ className }) => className),
    labelOf: (id: string) => loop.labels[indexOf(id)],
    latency: (from: string, toClass: string | undefined) =>
      edges.findLast((edge) => edge.from === indexOf(from) && loop.labels[edge.to].className === toClass)
        ?.latency,
    remarks: passes
      .flatMap(({ name, remarks }) => (name === 'select' ? remarks.map(({ message }) => message) : []))
      .join('\n'),
  };
}

const DOT = '%p = mul i32 %x, %y; %next = add i32 %p, %s';

describe('rules for one instruction', () => {
  const widened = (to: string) =>
    `%u = sext i16 %x to ${to}; %v = sext i16 %y to ${to}; %p = mul ${to} %u, %v; %next = xor ${to} %p, %s`;

  it.each([
    ['c674x', loopOf(widened('i32'), 'i16', 'i32'), 'p', 'mul16'],
    ['c674x', loopOf(DOT), 'p', 'mul'],
    ['c674x', loopOf('%next = fadd double %s, %x', 'double'), 'next', 'dadd'],
    ['c674x', loopOf('%next = fadd float %s, %x', 'float'), 'next', 'fadd'],
    ['hexagon', loopOf('%next = add i64 %s, %x', 'i64'), 'next', 'alu64'],
    [
      'hexagon',
      loopOf('%w = add i64 %x, %y; %t = trunc i64 %w to i32; %next = mul i32 %s, %t', 'i64', 'i32'),
      'w',
      'alu',
    ],
    ['hexagon', loopOf(widened('i64'), 'i16', 'i64'), 'p', 'mul-wide'],
    ['ultrasparc', loopOf(widened('i32'), 'i16', 'i32'), 'x', 'load-signed'],
    ['ultrasparc', loopOf('%p = mul i32 %x, 9; %next = xor i32 %p, %s'), 'p', 'shift-add'],
    ['itanium2', loopOf('%next = fadd float %s, %x', 'float'), 'x', 'fload'],
  ])('%s, case %#', (target, source, id, className) => {
    expect(selected(target, source).labelOf(id).className).toBe(className);
  });

  it('says what stands in for a missing instruction', () => {
    const { remarks } = selected(
      'hexagon',
      loopOf('%d = or i32 %y, 1; %q = udiv i32 %x, %d; %next = add i32 %s, %q'),
    );
    expect(remarks).toContain('a library call');
  });

  const calling = (callee: string, metadata = '') =>
    loopOf(
      `%p = call i32 @${callee}(i32 %x, i32 %y)${metadata}; %next = xor i32 %s, %p`,
      'i32',
      'i32',
      `declare i32 @${callee}(i32, i32) nounwind readnone\n!0 = !{!"shift"}`,
    );

  it.each(['!0', '!{!"shift"}'])('gives a vendor intrinsic the class that %s declares', (tuple) => {
    expect(selected('c674x', calling('_sshl', `, !loopstage.class ${tuple}`)).labelOf('p').className).toBe(
      'shift',
    );
  });

  it('gives an unknown intrinsic a default class, and says so', () => {
    expect(selected('hexagon', calling('llvm.hexagon.A2.addsat')).remarks).toMatch(
      /no rule for llvm.hexagon.A2.addsat.*mul/,
    );
  });
});

describe('fused groups', () => {
  it('reads as a whole, and takes its accumulator late', () => {
    const { labelOf, schedule, latency } = selected('hexagon', loopOf(DOT));
    expect(labelOf('next')).toMatchObject({
      text: 's + a[i] * b[i]',
      noun: 'multiply-add',
      className: 'mac',
    });
    expect([latency('x', 'mac'), latency('next', 'mac'), schedule.ii]).toEqual([2, 1, 1]);
  });

  it('waits in full for a value that is a multiplicand as well', () => {
    const body = '%p = mul i32 %s, %x; %next = add i32 %p, %s';
    const json = JSON.stringify({
      name: 'm',
      units: {},
      classes: { alu: { latency: 9, uses: [[]] }, mac: { latency: 3, uses: [[]] } },
      rules: [{ match: 'add(mul(a, b), acc)', class: 'mac', late: { acc: 2 } }],
      hardwareLoop: {},
    });
    expect(selected({ json }, loopOf(body)).latency('next', 'mac')).toBe(3);
  });

  it('leaves a product that has another reader', () => {
    expect(selected('hexagon', loopOf(`${DOT}; store i32 %p, ptr %pc`)).classes).not.toContain('mac');
  });

  it('does not overwrite an invariant', () => {
    const body = '%p = fmul float %x, %y; %next = fadd float %p, %k; store float %next, ptr %pc';
    expect(selected('hexagon', loopOf(body, 'float')).classes).not.toContain('fma');
    expect(selected('itanium2', loopOf(body, 'float')).classes).toContain('fma');
  });

  it('is undone where it would lengthen the critical recurrence', () => {
    const body = '%p = fmul double %x, %y; %next = fadd double %s, %p';
    const json = JSON.stringify({
      name: 'm',
      units: {},
      classes: { alu: { latency: 2, uses: [[]] }, fma: { latency: 5, uses: [[]] } },
      rules: [{ match: 'fadd(fmul(a, b), c)', class: 'fma' }],
      hardwareLoop: {},
    });
    const { schedule, remarks } = selected({ json }, loopOf(body, 'double'));
    expect(schedule.ii).toBe(2);
    expect(remarks).toContain('falls from 5 to 2');
  });
});

describe('bypasses', () => {
  it('stores a new value in the packet that makes it, unless it is 64 bits wide', () => {
    const storing = (type: string) =>
      selected('hexagon', loopOf(`%next = xor ${type} %s, %x; store ${type} %next, ptr %pc`, type));
    expect(storing('i32').latency('next', 'store-new')).toBe(0);
    expect(storing('i64').latency('next', 'store')).toBe(1);
  });

  it('gives up new values so that two stores share a packet', () => {
    const { schedule, classes } = selected(
      'hexagon',
      loopOf('%next = add i32 %s, 3; store i32 %next, ptr %pc; store i32 %s, ptr %pa'),
    );
    expect([schedule.ii, classes.filter((name) => name === 'store').length]).toEqual([1, 2]);
  });

  it('tells an address from a value', () => {
    const chasing = '%v = load i64, ptr %x; %next = add i64 %s, %v';
    const { latency } = selected('itanium2', loopOf(chasing, 'ptr', 'i64'));
    expect([latency('x', 'load'), latency('v', 'alu')]).toEqual([2, 1]);
  });
});

describe('a guarded access', () => {
  const source = loopOf(DOT)
    .replace(/\[ %(i\.next|next), %loop \]/g, '[ %$1, %join ]')
    .replace(
      '  %i.next =',
      '  %t = icmp sgt i32 %x, 0\n  br i1 %t, label %then, label %join\nthen:\n  store i32 %y, ptr %pc\n  br label %join\njoin:\n  %i.next =',
    );
  const guards = (target: string) =>
    selected(target, source).labels.filter(({ text }) => text.startsWith('guard'));

  it.each(['scalar', 'ultrasparc', 'cortex-m55'])('takes a select on %s', (target) => {
    expect(guards(target)).toMatchObject([{ text: 'guard store c[i] if a[i] > 0', noun: 'select' }]);
  });

  it('is free with predication', () => expect(guards('hexagon')).toEqual([]));
});

describe('regrouping', () => {
  const wide = {
    json: JSON.stringify({
      name: 'm',
      units: {},
      classes: { alu: { latency: 1, uses: [[]] } },
      hardwareLoop: {},
    }),
  };

  it('leaves one operation of an integer sum on its recurrence, whatever the signs', () => {
    const step = fc.tuple(fc.constantFrom('add', 'sub'), fc.constantFrom('%x', '%y', '%k'), fc.boolean());
    const property = fc.property(fc.array(step, { minLength: 2, maxLength: 5 }), (steps) => {
      const lines = steps.map(([opcode, term, swapped], index) => {
        const operands = [index === 0 ? '%s' : `%t${index - 1}`, term];
        return `${index === steps.length - 1 ? '%next' : `%t${index}`} = ${opcode} nsw i32 ${(swapped ? operands.reverse() : operands).join(', ')}`;
      });
      fc.pre(steps.filter(([, term]) => term === '%x').length === 1);
      expect(selected(wide, loopOf(lines.join('; '))).bounds.recMii).toBe(1);
    });
    fc.assert(property, { seed: 1, numRuns: 25 });
  });

  it('never regroups floats', () => {
    expect(
      selected(wide, loopOf('%t = fadd float %s, %x; %next = fadd float %t, %y', 'float')).bounds.recMii,
    ).toBe(2);
  });
});
