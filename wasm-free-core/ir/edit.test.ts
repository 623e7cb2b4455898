import { expect, test } from 'vitest';
import { parseModule } from '../testing/parse';
import { instructionsOf, removeDeadCode } from './edit';
import { Names } from './names';

const LOOP = `
define i32 @f(i32 %n) {
entry:
  br label %loop
loop:
  %older = phi i32 [ 0, %entry ], [ %old, %loop ]
  %old = phi i32 [ 0, %entry ], [ %twice, %loop ]
  %idle = phi i32 [ 0, %entry ], [ %idler, %loop ]
  %more = icmp ne i32 %older, %n
  %sum = add i32 %older, 1
  %twice = shl i32 %sum, 1
  %idler = add i32 %idle, %sum
  br i1 %more, label %loop, label %done
done:
  ret i32 0
}`;

test('dead code goes, rings included, and what is read only round the back edge stays', () => {
  const [fn] = parseModule(LOOP).functions;
  expect(removeDeadCode(fn)).toBe(2);
  const values = instructionsOf(fn).filter(({ type }) => type.kind !== 'void');
  expect(values.map(({ id }) => id)).toEqual(['older', 'old', 'more', 'sum', 'twice']);
});

test('a fresh name is no value, label or parameter, and a copy knows what was handed out', () => {
  const names = new Names(parseModule(LOOP).functions[0]);
  const wanted = ['sum', 'loop', 'n', 'new'];
  expect(wanted.map((name) => names.fresh(name))).toEqual(['sum.1', 'loop.1', 'n.1', 'new']);
  const copy = names.copy().copy();
  expect(wanted.map((name) => copy.fresh(name))).toEqual(['sum.2', 'loop.2', 'n.2', 'new.1']);
  expect(names.fresh('new')).toBe('new.1');
});
