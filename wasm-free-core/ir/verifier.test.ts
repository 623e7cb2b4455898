import { describe, expect, it } from 'vitest';
import { parseModule } from '../testing/parse';
import type { Instruction } from './instructions';
import { type Func, copyFunction } from './module';
import { FLOAT, I1, I32, I64, POINTER } from './types';
import { intConstant, local } from './values';
import { verifyFunction } from './verifier';

const [VALID] = parseModule(`define i32 @f(ptr %p, i32 %n) {
entry:
  switch i32 %n, label %loop [ i32 0, label %exit i32 1, label %exit ]
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %wide = sext i32 %i to i64
  %address = getelementptr { i32, i32 }, ptr %p, i64 %wide, i32 1
  store i32 %i, ptr %address
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %last = phi i32 [ 0, %entry ], [ 0, %entry ], [ %next, %loop ]
  ret i32 %last
}`).functions;

const int = (id: string) => local({ id, type: I32 });
const [ZERO, ONE, TWO] = [0, 1, 2].map((value) => intConstant(I32, value));
const P = local({ id: 'p', type: POINTER });

function broken(damage: (fn: Func) => unknown) {
  const fn = copyFunction(VALID);
  damage(fn);
  return verifyFunction(fn);
}

const changed = (id: string, changes: object) =>
  broken(({ blocks }) => {
    for (const block of blocks)
      block.instructions = block.instructions.map((each) =>
        each.id === id ? ({ ...each, ...changes } as Instruction) : each,
      );
  });

describe('verifyFunction', () => {
  it('accepts a valid function', () => {
    expect(verifyFunction(VALID)).toEqual([]);
  });

  it.each([
    ['next', { operands: [int('nowhere'), ONE] }, '%nowhere is not defined'],
    ['next', { operands: [int('next'), ONE] }, 'used before it is defined'],
    ['next', { operands: [int('wide'), ONE] }, '%wide is i64, but is used as i32'],
    ['next', { operands: [int('i'), intConstant(I64, 1)] }, 'must be i32, not i64'],
    ['next', { operands: [ONE] }, 'takes 2 operand'],
    ['next', { opcode: 'fadd' }, 'floating-point'],
    ['next', { flags: ['exact'] }, 'cannot be marked exact'],
    [
      'next',
      { operands: [ONE, { kind: 'aggregate', type: I32, elements: [int('n')] }] },
      'A constant cannot hold',
    ],
    ['wide', { opcode: 'trunc' }, 'i64 is not narrower than i32'],
    ['wide', { opcode: 'bitcast' }, 'same size'],
    ['address', { operands: [P, ZERO, TWO] }, 'has no field 2'],
    ['address', { operands: [P, ZERO, int('n')] }, 'i32 constant'],
    ['address', { elementType: FLOAT }, 'too many indices'],
    ['store', { operands: [P, ONE] }, 'the address must be a pointer'],
    ['i', { flags: ['nnan'] }, 'needs a floating-point result'],
    ['i', { operands: [ZERO], sources: ['entry'] }, 'no value for %loop'],
    ['i', { operands: [ZERO, ONE], sources: ['entry', 'exit'] }, '%exit, which does not branch to %loop'],
    ['i', { operands: [ZERO] }, '1 values for 2 blocks'],
    ['i', { operands: [int('next'), int('next')] }, 'does not dominate'],
    ['last', { operands: [ZERO, ZERO], sources: ['entry', 'loop'] }, 'each of its 2 edge'],
    ['last', { operands: [ZERO, ONE, ZERO] }, 'two different values for %entry'],
    ['switch', { operands: [int('n'), ONE, ONE] }, 'same value'],
    ['br', { operands: [ONE] }, 'the condition must be i1'],
    ['br', { operands: [] }, 'needs 1 target'],
    ['br', { targets: ['exit', 'gone'] }, 'no block %gone'],
    ['br', { targets: ['exit', 'entry'] }, 'entry block'],
    ['ret', { operands: [intConstant(I1, 0)] }, 'must be i32, not i1'],
    ['ret', { operands: [int('next')] }, 'does not dominate'],
  ])('faults %s (case %#)', (instruction, changes, cause) => {
    expect(changed(instruction, changes)).toMatchObject([
      { instruction, message: expect.stringContaining(cause) },
    ]);
  });

  it.each<[string, (fn: Func) => unknown]>([
    ['has no blocks', (fn) => (fn.blocks = [])],
    ['does not end with a terminator', ({ blocks }) => blocks[1].instructions.pop()],
    [
      'in the middle of %exit',
      ({ blocks }) => blocks[2].instructions.push({ ...blocks[2].instructions[1], id: 'again' }),
    ],
    [
      'must come before',
      ({ blocks: [, { instructions }] }) => instructions.splice(2, 0, { ...instructions[0], id: 'late' }),
    ],
    [
      '%wide is defined more than once',
      ({ blocks: [, { instructions }] }) => instructions.splice(1, 0, instructions[1]),
    ],
    ['all digits', ({ blocks: [, { instructions }] }) => (instructions[3] = { ...instructions[3], id: '7' })],
  ])('finds a wrong shape: %s', (cause, damage) => {
    expect(broken(damage)).toMatchObject([{ message: expect.stringContaining(cause) }]);
  });
});
