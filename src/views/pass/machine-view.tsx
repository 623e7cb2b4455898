import type { ReactElement } from 'react';
import type { Machine } from '../../../wasm-free-core';
import { usesText } from '../../story/words';
import { Term } from '../common/term';
import { unitLabel } from '../drawing/wording';
import { FactTable } from './fact-table';

/** The units of the machine, and what each class of operation asks of them. */
export function MachineView({ machine }: { readonly machine: Machine }): ReactElement {
  return (
    <div className="pass-view">
      <div className="machine-summary" role="group" aria-label="Units" tabIndex={0}>
        <strong>{machine.name}</strong>
        <p>{machine.description}</p>
        <ul>
          {[...machine.units].map(([unit, number]) => (
            <li key={unit}>
              <b>{number} ×</b> {unitLabel(machine, unit)}
            </li>
          ))}
        </ul>
      </div>
      <FactTable
        label="Classes of operation"
        empty="This machine has no classes: each operation gives its own latency and units."
        rows={[...machine.classes]}
        columns={[
          { heading: 'Class', cell: ([name]) => <code>{name}</code> },
          { heading: <Term name="latency">Latency</Term>, numeric: true, cell: ([, { latency }]) => latency },
          { heading: 'Holds', cell: ([, { uses }]) => usesText(machine, uses) },
        ]}
      />
    </div>
  );
}
