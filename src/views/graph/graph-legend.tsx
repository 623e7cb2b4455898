import { memo, type ReactElement } from 'react';
import { counted } from '../../../wasm-free-core';
import { ROLES } from '../drawing/operation-role';
import { HEAD_LENGTH } from './edge-geometry';
import { Arrow, hasOnRegisters } from './graph-edges';
import type { Bundle, EdgeLook } from './graph-model';

interface GraphLegendProps {
  readonly bundles: readonly Bundle[];
  readonly showCritical: boolean;
  readonly hasExits: boolean;
  readonly hasSpeculation: boolean;
  /** Edges that are drawn only for the marked operation. */
  readonly hiddenEdges: number;
  readonly allLabels: boolean;
}

const SAMPLE = { width: 24, height: 10 };
const PLAIN = {
  path: `M1 ${SAMPLE.height / 2}H${SAMPLE.width - HEAD_LENGTH}`,
  tip: { x: SAMPLE.width - 1, y: SAMPLE.height / 2 },
  headDegrees: 0,
  edges: [],
  look: 'value',
  carried: false,
  critical: false,
} as const;

const LOOKS: readonly { look: EdgeLook; name: string; meaning: string }[] = [
  { look: 'value', name: 'value', meaning: 'The target reads what the source computes.' },
  { look: 'memory', name: 'memory', meaning: 'Both may touch the same memory, and one of them writes it.' },
  {
    look: 'control',
    name: 'control',
    meaning: 'The target may run only once the branch before it is decided.',
  },
];

const REUSES = [
  { kind: 'anti', meaning: 'Write after read: the target overwrites a register that the source reads.' },
  { kind: 'output', meaning: 'Write after write: the target overwrites a register that the source writes.' },
] as const;

/** A key to the kinds of edge that this graph has. */
export const GraphLegend = memo(function GraphLegend(props: GraphLegendProps): ReactElement {
  const { bundles, showCritical, hiddenEdges, allLabels } = props;
  const roles = (['exit', 'speculated'] as const).filter((role) =>
    role === 'exit' ? props.hasExits : props.hasSpeculation,
  );
  const entries = [
    ...LOOKS.map(({ look, ...words }) => ({
      ...words,
      sample: { look },
      present: bundles.some((bundle) => bundle.look === look),
    })),
    ...REUSES.map(({ kind, meaning }) => ({
      name: kind,
      meaning,
      sample: { look: 'reuse' as const, edges: [{ kind, memory: false }] },
      present: bundles.some(({ edges }) => hasOnRegisters(edges, kind)),
    })),
    {
      name: 'carried',
      meaning: 'The target belongs to a later iteration: dist says how many later.',
      sample: { carried: true },
      present: bundles.some(({ carried }) => carried),
    },
    {
      name: 'critical cycle',
      meaning: 'The recurrence with the most latency for its distance. It sets RecMII.',
      sample: { critical: true },
      present: showCritical && bundles.some(({ critical }) => critical),
    },
  ];
  return (
    <ul className="graph-legend" aria-label="Legend">
      {entries
        .filter(({ present }) => present)
        .map(({ name, meaning, sample }) => (
          <li key={name} title={meaning}>
            <svg {...SAMPLE} aria-hidden>
              <Arrow {...PLAIN} {...sample} />
            </svg>
            {name}
          </li>
        ))}
      {roles.map((role) => (
        <li key={role} title={ROLES[role].meaning}>
          <span className="graph-legend-node" data-role={role} aria-hidden />
          {ROLES[role].name}
        </li>
      ))}
      {hiddenEdges > 0 && (
        <li>{counted(hiddenEdges, 'edge')} not drawn: point at an operation for its nearest</li>
      )}
      {hiddenEdges === 0 && !allLabels && bundles.length > 0 && (
        <li className="graph-legend-hint">(hover for numbers)</li>
      )}
    </ul>
  );
});
