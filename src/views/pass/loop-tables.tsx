/** The facts behind the chapters from Graph to Schedule, as tables. */
import type { ReactElement } from 'react';
import { rowOf, stageOf } from '../../../wasm-free-core';
import { unitNames, usesText } from '../../story/words';
import { Term } from '../common/term';
import type { LoopViewProps } from '../view-props';
import { FactTable, type Column } from './fact-table';
import { OperationChip, OperationChips } from './operation-chips';

const LATENCY = <Term name="latency">Latency</Term>;
const DISTANCE = <Term name="distance">Distance</Term>;

const operationsOf = ({ loop }: LoopViewProps): number[] => [...loop.problem.ops.keys()];

const operationColumn = (view: LoopViewProps): Column<number> => ({
  heading: 'Operation',
  cell: (op) => <OperationChip {...view} op={op} />,
});

function boundCell(need: number, have: number, bound: number, greatest: number): ReactElement {
  return (
    <span className="bound" data-binding={bound === greatest || undefined}>
      ⌈{need}/{have}⌉ = {bound}
    </span>
  );
}

export function OperationTable(view: LoopViewProps): ReactElement {
  const { problem, labels } = view.loop;
  return (
    <FactTable
      label="Operations"
      empty="The loop has no operations."
      rows={operationsOf(view)}
      columns={[
        operationColumn(view),
        { heading: LATENCY, numeric: true, cell: (op) => problem.ops[op].latency },
        { heading: 'Holds', cell: (op) => usesText(view.machine, problem.ops[op].uses) },
        { heading: 'Code', cell: (op) => <code>{labels[op].code.join('\n')}</code> },
      ]}
    />
  );
}

export function EdgeTable(view: LoopViewProps): ReactElement {
  return (
    <FactTable
      label="Edges"
      empty="The graph has no edges."
      rows={view.loop.problem.edges}
      columns={[
        { heading: 'From', cell: ({ from }) => <OperationChip {...view} op={from} /> },
        { heading: 'To', cell: ({ to }) => <OperationChip {...view} op={to} /> },
        { heading: LATENCY, numeric: true, cell: ({ latency }) => latency },
        { heading: DISTANCE, numeric: true, cell: ({ distance }) => distance },
        { heading: 'Kind', cell: ({ kind, memory }) => (memory ? `${kind}, memory` : kind) },
        { heading: 'Why', cell: ({ reason }) => reason },
      ]}
    />
  );
}

export function ResourceTable(view: LoopViewProps): ReactElement {
  const { resources, resMii } = view.loop.bounds;
  return (
    <FactTable
      label="Demand for each unit"
      empty="No operation holds a unit."
      rows={resources}
      columns={[
        { heading: 'Unit', cell: ({ units }) => unitNames(view.machine, units) },
        { heading: 'Demand', numeric: true, cell: ({ demand }) => demand },
        { heading: 'Supply', numeric: true, cell: ({ supply }) => supply },
        {
          heading: 'Least II',
          cell: ({ demand, supply, bound }) => boundCell(demand, supply, bound, resMii),
        },
        { heading: 'Needed by', cell: ({ ops }) => <OperationChips {...view} ops={ops} /> },
      ]}
    />
  );
}

export function RecurrenceTable(view: LoopViewProps): ReactElement {
  const { bounds, problem } = view.loop;
  return (
    <FactTable
      label="Recurrences"
      empty="The graph has no cycle."
      rows={bounds.recurrences}
      columns={[
        { heading: LATENCY, numeric: true, cell: ({ latency }) => latency },
        { heading: DISTANCE, numeric: true, cell: ({ distance }) => distance },
        {
          heading: 'Least II',
          cell: ({ latency, distance, bound }) => boundCell(latency, distance, bound, bounds.recMii),
        },
        {
          heading: 'Around the cycle',
          cell: ({ edges }) => (
            <OperationChips {...view} ops={edges.map((edge) => problem.edges[edge].from)} />
          ),
        },
      ]}
    />
  );
}

export function PlacementTable(view: LoopViewProps): ReactElement {
  const { schedule, problem } = view.loop;
  const { placements } = schedule;
  return (
    <FactTable
      label="Place of each operation"
      empty="The loop has no operations."
      rows={operationsOf(view).sort((a, b) => placements[a].cycle - placements[b].cycle)}
      columns={[
        {
          heading: 'Operation',
          cell: (op) => <OperationChip {...view} op={op} stage={stageOf(schedule, op)} />,
        },
        { heading: 'Cycle', numeric: true, cell: (op) => placements[op].cycle },
        { heading: <Term name="stage">Stage</Term>, numeric: true, cell: (op) => stageOf(schedule, op) },
        { heading: 'Row', numeric: true, cell: (op) => rowOf(schedule, op) },
        {
          heading: 'Holds',
          cell: (op) => usesText(view.machine, [problem.ops[op].uses[placements[op].alternative]]),
        },
      ]}
    />
  );
}
