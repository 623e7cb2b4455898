import { expect, it } from 'vitest';
import { copyOf, withValue, readMachine, TARGETS } from '../../../wasm-free-core';
import { outlineOf } from './machine-text';

const FILE = `{ // mine
  "name": "M", "units": {"__proto__":  1, "alu": "two",},
  "unitLabels": { "alu": "ALU" },
  "classes": { "add": { /* slow */ "latency": 3, "uses": [["alu"]] }, "odd": 7 } }`;

it.each(TARGETS)('a copy of $id is the same machine under another name', (target) => {
  const original = readMachine(target.json).machine;
  const copy = readMachine(copyOf(target)).machine;
  expect(copy?.name).toBe(`My ${target.name}`);
  expect({ ...copy, name: original?.name, card: original?.card }).toEqual(original);
});

it('outlines a file that is JSON but no valid machine', () => {
  expect(outlineOf(FILE)).toEqual({
    name: 'M',
    units: [
      { path: ['units', '__proto__'], label: '__proto__', value: 1 },
      { path: ['units', 'alu'], label: 'ALU', value: undefined },
    ],
    latencies: [{ path: ['classes', 'add', 'latency'], label: 'add', value: 3 }],
  });
});

it.each(['', '[]', '{ "name": ', '['.repeat(100_000)])('has no outline of broken text %#', (text) => {
  expect(outlineOf(text)).toBeUndefined();
});

it('changes one value, and keeps comments and spacing', () => {
  expect(withValue(FILE, ['classes', 'add', 'latency'], 12)).toBe(FILE.replace(': 3', ': 12'));
  expect(withValue(FILE, ['units', '__proto__'], 2)).toBe(FILE.replace(':  1', ':  2'));
});
