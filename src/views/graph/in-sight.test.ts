import { describe, expect, it } from 'vitest';
import { areaFor, passesThrough } from './in-sight';

const box = (x, y, width = 400, height = 200) => ({ x, y, width, height });

describe('the drawn area of a large graph', () => {
  const first = areaFor(box(0, 0), box(0, 0, 0, 0));

  it('always holds the view', () => {
    let area = first;
    for (let x = 0; x < 5000; x += 37) {
      area = areaFor(box(x, x / 2), area);
      expect([area.x <= x, area.x + area.width >= x + 400]).toEqual([true, true]);
      expect([area.y <= x / 2, area.y + area.height >= x / 2 + 200]).toEqual([true, true]);
    }
  });

  it('stays for a small pan, and shrinks again after all was shown', () => {
    expect(areaFor(box(50, 50), first)).toBe(first);
    expect(areaFor(box(0, 0), areaFor(box(0, 0, 9000, 9000), first))).toEqual(first);
  });

  it('has an edge that crosses it or bends into it, though both ends are outside', () => {
    const edge = { from: 0, to: 1 };
    const layout = (x, points) => ({
      nodes: [box(x, -5000, 80, 20), box(x, 5000, 80, 20)],
      routes: new Map([[0, { points }]]),
    });
    expect(passesThrough(first, edge, 0, layout(0, []))).toBe(true);
    expect(passesThrough(first, edge, 0, layout(3000, []))).toBe(false);
    expect(passesThrough(first, edge, 0, layout(3000, [{ x: 10, y: 10 }]))).toBe(true);
  });
});
