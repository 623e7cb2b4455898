import type { Marking } from '../view-props';

export type Mark = 'selected' | 'pointed' | undefined;

export function markOf({ selected, pointed }: Marking, ids: readonly string[]): Mark {
  if (selected !== undefined && ids.includes(selected)) return 'selected';
  return pointed !== undefined && ids.includes(pointed) ? 'pointed' : undefined;
}

interface OperationAttributes {
  readonly 'data-op': string;
  readonly 'data-mark': Mark;
  onClick(): void;
  onPointerEnter(): void;
  onPointerLeave(): void;
}

/** Ties a drawn copy of an operation to the one selection. */
export const operationAttributes = (marking: Marking, id: string): OperationAttributes => ({
  'data-op': id,
  'data-mark': markOf(marking, [id]),
  onClick: () => marking.select(id),
  onPointerEnter: () => marking.point(id),
  onPointerLeave: () => marking.point(undefined),
});
