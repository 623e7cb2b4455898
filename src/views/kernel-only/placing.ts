import type { CSSProperties } from 'react';
import type { Operations } from '../drawing/use-operations';

export const inColumn = (column: number): CSSProperties => ({ transform: `translateX(${100 * column}%)` });

export function markOf({ selected, pointed }: Operations, op: number | undefined): string | undefined {
  if (op === undefined) return undefined;
  return op === selected ? 'selected' : op === pointed ? 'pointed' : undefined;
}
