import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fitOperations, gistOf } from './fit-operations';

const label = (text: string, noun: string) => ({ text, noun, code: [], spans: [] });
const labels = [label('load a[i]', 'load'), label('load b[i]', 'load'), label('a[i] * b[i]', 'multiply')];
const say = (ops: number[], columns: number, wanted?: number) =>
  fitOperations(ops, labels, { columns, lines: 1 }, [wanted])
    .map(({ text }) => text)
    .join(' ');

it('says less as the room shrinks', () => {
  expect([40, 20, 14, 5, 3].map((columns) => say([0, 1, 2], columns))).toEqual([
    'load a[i], load b[i], a[i] * b[i]',
    'load, load, multiply',
    'load, load +1',
    '3 ops',
    '• • •',
  ]);
});

it('makes room for the selected operation', () => {
  expect(say([0, 1, 2], 14, 2)).toBe('multiply +2');
});

it('never leaves its room', () => {
  const rooms = fc.record({
    columns: fc.integer({ min: -1, max: 40 }),
    lines: fc.integer({ min: 1, max: 4 }),
  });
  const property = fc.property(fc.array(fc.nat(2), { maxLength: 60 }), rooms, (ops, room) =>
    fitOperations(ops, labels, room).every(
      ({ text, line, column }) => line < room.lines && column + text.length <= room.columns,
    ),
  );
  fc.assert(property, { seed: 1 });
});

it('gives a stage in one word', () => {
  expect([[], [2], [0, 1], [0, 2]].map((ops) => gistOf(ops, labels, 8))).toEqual([
    'empty',
    'multiply',
    'load ×2',
    '2 ops',
  ]);
});
