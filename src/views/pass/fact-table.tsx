import { useVirtualizer } from '@tanstack/react-virtual';
import { useRef, type ReactElement, type ReactNode } from 'react';
import { Placeholder } from '../common/placeholder';
import './pass.css';

export interface Column<Row> {
  readonly heading: ReactNode;
  readonly numeric?: boolean;
  cell(row: Row, index: number): ReactNode;
}

interface FactTableProps<Row> {
  readonly label: string;
  readonly rows: readonly Row[];
  readonly columns: readonly Column<Row>[];
  /** Said in place of a table without rows. */
  readonly empty?: string;
}

const ROW_PX = 30;

/** A table of which only the rows in view are drawn. */
export function FactTable<Row>({ label, rows, columns, empty }: FactTableProps<Row>): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PX,
    overscan: 20,
  });
  const items = virtualizer.getVirtualItems();
  if (rows.length === 0) return <Placeholder>{empty}</Placeholder>;
  return (
    <div className="fact-table" ref={scroller} role="group" aria-label={label} tabIndex={0}>
      <table aria-rowcount={rows.length + 1}>
        <thead>
          <tr>
            {columns.map(({ heading, numeric }, column) => (
              <th key={column} data-numeric={numeric}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr aria-hidden style={{ height: items.at(0)?.start ?? 0 }} />
          {items.map(({ index }) => (
            <tr key={index} ref={virtualizer.measureElement} data-index={index} aria-rowindex={index + 2}>
              {columns.map(({ cell, numeric }, column) => (
                <td key={column} data-numeric={numeric}>
                  {cell(rows[index], index)}
                </td>
              ))}
            </tr>
          ))}
          <tr aria-hidden style={{ height: virtualizer.getTotalSize() - (items.at(-1)?.end ?? 0) }} />
        </tbody>
      </table>
    </div>
  );
}
