import fc from 'fast-check';
import { expect, it } from 'vitest';
import { bandsOf, collapsedLines, reservations, spanText } from '../../../wasm-free-core';
import { anyGraph, MULTIPLY_ADD, scheduleGraph } from '../drawing/test-loops';
import { HEADER_HEIGHT, KERNEL_GAP, KERNEL_INSET, tableLayout } from './table-layout';

const SMALL_BOX = { width: 500, height: 214 };

function layOut(graph, box) {
  const { loop, machine } = scheduleGraph(graph);
  const table = reservations(loop, machine);
  return { loop, table, ...tableLayout(table, loop, machine, box) };
}

it('fits four stages and their kernel in a small box without scrolling', () => {
  const { iteration, kernel, lineHeight, width, notes } = layOut(MULTIPLY_ADD, SMALL_BOX);
  expect([iteration.height, kernel.height]).toEqual([8 * lineHeight, 2 * lineHeight]);
  expect(width).toBeLessThanOrEqual(SMALL_BOX.width);
  expect(notes).toMatchObject([{ line: 6, text: 'c waits: cycle 6 folds onto row 0, where memory is full' }]);
});

it('narrows its columns rather than scroll for a few pixels', () => {
  const overhangs = Array.from({ length: 50 }, (_, step) => 150 + 8 * step).map(
    (width) => layOut(MULTIPLY_ADD, { ...SMALL_BOX, width }).width - width,
  );
  expect(overhangs[0]).toBeGreaterThan(100);
  expect(overhangs.filter((pixels) => pixels > -10 && pixels < 10)).toEqual([]);
});

it('collapses empty cycles within a stage, and whole empty stages together', () => {
  const lines = collapsedLines([0, 22], 25, 5);
  expect(lines.map(({ first, last }) => spanText(first, last))).toEqual([
    '0',
    '1–4',
    '5–19',
    '20',
    '21',
    '22',
    '23',
    '24',
  ]);
  expect(bandsOf(lines, 5, 5)).toEqual([
    { firstStage: 0, lastStage: 0, firstLine: 0, lineCount: 2 },
    { firstStage: 1, lastStage: 3, firstLine: 2, lineCount: 1 },
    { firstStage: 4, lastStage: 4, firstLine: 3, lineCount: 5 },
  ]);
});

it('needs few lines for thousands of empty stages', () => {
  expect(layOut('units="alu:2"; a [latency=4000]; a -> b;', SMALL_BOX).iteration.lines).toHaveLength(3);
});

it('gives every cell a line of its own cycle, and keeps the kernel inside the box', () => {
  const anyBox = fc.record({
    width: fc.integer({ min: 200, max: 1400 }),
    height: fc.integer({ min: 120, max: 900 }),
  });
  const property = fc.property(anyGraph, anyBox, (graph, box) => {
    const { loop, table, iteration, kernel } = layOut(graph, box);
    for (const { cycle } of table.cells) {
      const row = cycle % loop.schedule.ii;
      expect(iteration.lines[iteration.lineOf(cycle)]).toEqual({ first: cycle, last: cycle });
      expect(kernel.lines[kernel.lineOf(cycle)]).toEqual({ first: row, last: row });
    }
    for (const { lines } of [iteration, kernel]) {
      expect(lines.map(({ first }) => first)).toEqual([0, ...lines.slice(0, -1).map(({ last }) => last + 1)]);
    }
    const trim = HEADER_HEIGHT + KERNEL_GAP + 2 * KERNEL_INSET;
    expect(trim + iteration.height + kernel.height).toBeLessThanOrEqual(box.height);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
