import { describe, expect, it } from 'vitest';
import { problemOf } from '../testing/problems';
import { checkSchedule, describeViolation } from './check';

const problem = problemOf(
  { x: 1, y: 1 },
  [
    [2, 'x'],
    [1, 'x y@1 | y'],
    [1, 'y'],
  ],
  [
    [0, 1],
    [1, 0, 2],
  ],
);
const at = (ii: number, cycles: number[], alternatives = [0, 1, 0]) => ({
  ii,
  placements: cycles.map((cycle, op) => ({ cycle, alternative: alternatives[op] })),
});

describe('checkSchedule', () => {
  it('accepts a legal schedule', () => {
    expect(checkSchedule(problem, at(2, [0, 2, 1]))).toEqual([]);
  });

  it.each([
    [at(0, [0, 2, 1]), { kind: 'bad-ii', ii: 0 }, 'not 0'],
    [at(2.5, [0, 2, 1]), { kind: 'bad-ii', ii: 2.5 }, 'whole number'],
    [at(2, [0, 2]), { kind: 'unplaced', op: 2 }, 'n2 is not placed'],
    [at(2, [0, 2, 1, 0]), { kind: 'extra-placements', count: 1 }, '1 operation more'],
    [at(2, [0, 2, -1]), { kind: 'bad-cycle', op: 2, cycle: -1 }, 'cycle -1'],
    [at(2, [NaN, 2, 1]), { kind: 'bad-cycle', op: 0, cycle: NaN }, 'cycle NaN'],
    [at(2, [0, 2, 1], [0, 2, 0]), { kind: 'bad-alternative', op: 1, alternative: 2 }, 'no alternative 2'],
    [at(2, [0, 1, 0]), { kind: 'too-early', edge: 0, cyclesShort: 1 }, 'n1 issues 1 cycle too early'],
    [at(2, [0, 5, 0]), { kind: 'too-early', edge: 1, cyclesShort: 2 }, 'n1 of 2 iterations before'],
    [at(2, [0, 2, 4]), { kind: 'unit-overbooked', unit: 'y', row: 0, ops: [1, 2] }, 'for n1, n2'],
    [at(2, [0, 3, 0], [0, 0, 0]), { kind: 'unit-overbooked', unit: 'y', row: 0, ops: [1, 2] }, 'Row 0'],
    [at(2, [1, 3, 2]), { kind: 'first-cycle', cycle: 1 }, 'not in cycle 1'],
  ])('finds and describes fault %#', (schedule, violation, words) => {
    const violations = checkSchedule(problem, schedule);
    expect(violations).toEqual([violation]);
    expect(describeViolation(problem, violations[0])).toContain(words);
  });

  it('sees an operation collide with its own next iteration', () => {
    expect(checkSchedule(problemOf({ d: 1 }, [[3, 'd d@2']]), at(2, [0]))).toEqual([
      { kind: 'unit-overbooked', unit: 'd', row: 0, ops: [0, 0] },
    ]);
  });

  it('wants the closing branch in stage 0, not just in the last row', () => {
    const closed = { ...problem, closingBranch: 2 };
    expect(checkSchedule(closed, at(2, [0, 2, 1]))).toEqual([]);
    expect(checkSchedule(closed, at(2, [0, 2, 3]))).toEqual([
      { kind: 'branch-misplaced', op: 2, cycle: 3, required: 1 },
    ]);
  });

  it('lists every violation', () => {
    const violations = checkSchedule({ ...problem, maxStages: 1, closingBranch: 2 }, at(2, [2, 2, 2]));
    expect(violations.map(({ kind }) => kind)).toEqual([
      'too-early',
      'unit-overbooked',
      'first-cycle',
      'branch-misplaced',
      'too-many-stages',
    ]);
  });
});
