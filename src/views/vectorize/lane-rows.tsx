import type { CSSProperties, ReactElement, ReactNode } from 'react';
import type { Span } from '../../../wasm-free-core';
import { type Slot, shownLanes, slotOf } from './lane-layout';

const placed = ({ left, width }: Slot): CSSProperties => ({ left: `${left}%`, width: `${width}%` });

interface RowProps {
  readonly role: 'heading' | 'mask' | 'operation';
  readonly label: string;
  /** One for each lane. */
  readonly cells: readonly string[];
  readonly merged: boolean;
  /** How many lanes are switched on. */
  readonly active?: number;
  /** Its turn among the rows that merge in this step. */
  readonly turn?: number;
  readonly span?: Span;
  pointAt?(span: Span | undefined): void;
}

/** One operation across the iterations, whose cells slide together when it becomes a vector. */
export function LaneRow({
  role,
  label,
  cells,
  merged,
  active = cells.length,
  turn,
  span,
  pointAt,
}: RowProps): ReactElement {
  const lanes = shownLanes(cells.length);
  return (
    <div
      className="vector-row"
      data-role={role}
      data-merged={merged}
      data-current={turn !== undefined}
      style={{ '--turn': Math.min(turn ?? 0, 4) } as CSSProperties}
      onPointerEnter={() => pointAt?.(span)}
      onPointerLeave={() => pointAt?.(undefined)}
    >
      <span className="vector-label" title={label}>
        {label}
      </span>
      <span className="vector-cells">
        {lanes.map((lane, column) => (
          <span
            key={column}
            data-active={(lane ?? column) < active}
            title={lane === undefined ? undefined : cells[lane]}
            style={placed(slotOf(column, lanes.length, merged))}
          >
            {lane === undefined
              ? '…'
              : lanes.length > 4 && role === 'operation'
                ? cells[lane].replaceAll(' ', '')
                : cells[lane]}
          </span>
        ))}
      </span>
    </div>
  );
}

interface GridProps {
  readonly label: string;
  readonly counter: string;
  readonly lanes: number;
  /** Whether every row is a vector, so that the columns are lanes and no longer iterations. */
  readonly merged: boolean;
  readonly children: ReactNode;
}

export function LaneGrid({ label, counter, lanes, merged, children }: GridProps): ReactElement {
  const headings = Array.from({ length: lanes }, (_, lane) =>
    merged ? `lane ${lane}` : lane === 0 ? counter : `${counter} + ${lane}`,
  );
  const columns = shownLanes(lanes);
  return (
    <div className="vector-view" role="group" aria-label={label} tabIndex={0}>
      <div className="vector-grid">
        <div className="vector-columns" data-merged={merged}>
          {columns.map((_, column) => (
            <span key={column} style={placed(slotOf(column, columns.length, merged))} />
          ))}
        </div>
        <LaneRow
          role="heading"
          label={merged ? 'One vector iteration' : 'Iteration'}
          cells={headings}
          merged={merged}
        />
        {children}
      </div>
    </div>
  );
}
