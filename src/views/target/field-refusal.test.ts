import { expect, it } from 'vitest';
import { refusalOf } from './field-refusal';

it('gives the range and the value in use', () => {
  expect(refusalOf({ path: [], label: 'alu', value: 2 }, 1)).toBe(
    'alu needs a whole number, 1 or more. The last valid value, 2, is still in use.',
  );
});

it('claims no value where the file has none', () => {
  expect(refusalOf({ path: [], label: 'load' }, 0, 1000)).toBe('load needs a whole number, from 0 to 1,000.');
});
