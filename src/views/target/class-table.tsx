import type { ReactElement } from 'react';
import type { Machine } from '../../../wasm-free-core';
import { usesText } from '../../story/words';
import { Term } from '../common/term';
import { FactTable } from '../pass/fact-table';

/** What each class of operation asks of the machine. */
export function ClassTable({ machine }: { readonly machine: Machine }): ReactElement {
  return (
    <FactTable
      label="Classes of operation"
      empty="This machine has no classes: each operation gives its own latency and units."
      rows={[...machine.classes]}
      columns={[
        { heading: 'Class', cell: ([name]) => <code>{name}</code> },
        { heading: <Term name="latency">Latency</Term>, numeric: true, cell: ([, { latency }]) => latency },
        {
          heading: 'Holds',
          cell: ([, { uses, emulation }]) =>
            `${usesText(machine, uses)}${emulation ? ` (${emulation})` : ''}`,
        },
      ]}
    />
  );
}
