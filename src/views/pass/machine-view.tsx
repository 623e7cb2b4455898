import type { ReactElement } from 'react';
import type { Machine } from '../../../wasm-free-core';
import { ClassTable } from '../target/class-table';
import { UnitList } from '../target/unit-list';

/** The units of the machine, and what each class of operation asks of them. */
export function MachineView({ machine }: { readonly machine: Machine }): ReactElement {
  return (
    <div className="pass-view">
      <div className="machine-summary" role="group" aria-label="Units" tabIndex={0}>
        <strong>{machine.name}</strong>
        <p>{machine.description}</p>
        <UnitList machine={machine} />
      </div>
      <ClassTable machine={machine} />
    </div>
  );
}
