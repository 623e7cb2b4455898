import { describe, expect, it } from 'vitest';
import { fitCamera, reveal } from './camera';

const box = { width: 400, height: 200 };
const range = { min: 0.5, max: 1.25 };
const wide = { width: 4000, height: 100 };

describe('fitCamera', () => {
  it('centres small content and does not enlarge it past the range', () => {
    expect(fitCamera({ width: 80, height: 40 }, box, range)).toEqual({ x: 150, y: 75, k: 1.25 });
  });

  it('shrinks content to its tighter side', () => {
    expect(fitCamera({ width: 500, height: 100 }, box, range)).toEqual({ x: 0, y: 60, k: 0.8 });
  });

  it('shows the start of content that would be unreadable whole', () => {
    expect(fitCamera(wide, box, range)).toEqual({ x: 0, y: 75, k: 0.5 });
  });

  it('centres the focus, but never pans past the end', () => {
    expect(fitCamera(wide, box, range, { x: 2000, y: 0, width: 200, height: 50 }).x).toBe(-850);
    expect(fitCamera(wide, box, range, { x: 3900, y: 0, width: 100, height: 50 }).x).toBe(-1600);
  });

  it('holds still while the focus is in view', () => {
    const from = { x: -900, y: 75, k: 0.5 };
    expect(fitCamera(wide, box, range, { x: 2000, y: 0, width: 200, height: 50 }, from)).toEqual(from);
  });
});

describe('reveal', () => {
  it('shows the start of a target that is larger than the box', () => {
    const target = { x: 1000, y: 10, width: 900, height: 10 };
    expect(reveal({ x: 0, y: 0, k: 1 }, target, box)).toEqual({ x: -1000, y: 0, k: 1 });
  });
});
