import type { ReactElement } from 'react';
import type { Machine } from '../../../wasm-free-core';
import { unitLabel } from '../drawing/wording';
import './target.css';

export function UnitList({ machine }: { readonly machine: Machine }): ReactElement {
  return (
    <ul className="unit-list">
      {[...machine.units].map(([unit, count]) => (
        <li key={unit}>
          <b>{count} ×</b> {unitLabel(machine, unit)}
        </li>
      ))}
    </ul>
  );
}
