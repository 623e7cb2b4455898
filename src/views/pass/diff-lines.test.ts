import { expect, it } from 'vitest';
import { diffLines } from './diff-lines';

const numbered = (count: number, prefix = '') =>
  Array.from({ length: count }, (_, line) => `${prefix}${line}`);

it('shows a change with its context, and counts the lines that it hides', () => {
  const before = numbered(20);
  const lines = diffLines(before.join('\n'), before.with(10, 'new').join('\n'));
  expect(lines.filter(({ change }) => change !== 'same')).toEqual([
    { change: 'skipped', text: '6 unchanged lines' },
    { change: 'removed', text: '10' },
    { change: 'added', text: 'new' },
    { change: 'skipped', text: '5 unchanged lines' },
  ]);
  expect(lines).toHaveLength(12);
});

it('shows a wholesale rewrite as one removal and one addition', () => {
  const changes = diffLines(numbered(900).join('\n'), numbered(900, 'x').join('\n')).map(
    ({ change }) => change,
  );
  expect([changes.lastIndexOf('removed'), changes.indexOf('added'), changes.length]).toEqual([
    899, 900, 1800,
  ]);
});
