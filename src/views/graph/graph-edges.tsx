import { memo, type CSSProperties, type ReactElement } from 'react';
import type { Edge } from '../../../wasm-free-core';
import type { Point } from '../drawing/geometry';
import { edgeGeometry, HEAD_LENGTH, labelRect } from './edge-geometry';
import type { GraphLayout } from './graph-layout';
import type { Bundle, EdgeLook } from './graph-model';
import { LABEL_LINE_HEIGHT } from './graph-shape';

const ARROW = `M0 0L${-HEAD_LENGTH} -3.2V3.2Z`;
const RING = `M0 0a${HEAD_LENGTH / 2} ${HEAD_LENGTH / 2} 0 1 0 0 0.01Z`;

/** As textbooks draw them: a stroke across an anti edge, and a circle on an output edge. Both lie behind the head. */
const MARKS = [
  { kind: 'anti', path: `M${-HEAD_LENGTH - 2.5} -4.5v9` },
  { kind: 'output', path: `M${-HEAD_LENGTH - 4} 0a2.6 2.6 0 1 0 0 0.01Z` },
] as const;

interface ArrowProps {
  /** Those that it stands for. */
  readonly edges: readonly Pick<Edge, 'kind' | 'memory'>[];
  readonly path: string;
  readonly tip: Point;
  readonly headDegrees: number;
  readonly look: EdgeLook;
  readonly carried: boolean;
  readonly critical: boolean;
}

export const hasOnRegisters = (edges: ArrowProps['edges'], kind: Edge['kind']): boolean =>
  edges.some((edge) => edge.kind === kind && !edge.memory);

/** The strokes of an edge, in the graph and in its legend. */
export function Arrow({ edges, path, tip, headDegrees, look, carried, critical }: ArrowProps): ReactElement {
  const atTip = `translate(${tip.x} ${tip.y}) rotate(${headDegrees})`;
  return (
    <g
      className="graph-arrow"
      data-look={look}
      data-carried={carried || undefined}
      data-critical={critical || undefined}
    >
      <path className="graph-arrow-glow" d={path} />
      <path className="graph-arrow-line" d={path} />
      {look === 'memory' && <path className="graph-arrow-core" d={path} />}
      <path className="graph-arrow-head" d={look === 'control' ? RING : ARROW} transform={atTip} />
      {MARKS.filter(({ kind }) => hasOnRegisters(edges, kind)).map(({ kind, path }) => (
        <path key={kind} className="graph-arrow-mark" data-kind={kind} d={path} transform={atTip} />
      ))}
    </g>
  );
}

interface GraphEdgesProps {
  readonly bundles: readonly Bundle[];
  /** Which of the bundles to draw. */
  readonly indices: readonly number[];
  readonly layout: GraphLayout;
  readonly showCritical: boolean;
  /** The edges of the step lie over the `plain` ones, and those of the marked operation over both. */
  readonly layer: 'plain' | 'focused' | 'lit';
  /** An edge that joins the layer draws itself from its source to its target. */
  readonly drawsIn?: boolean;
}

/** Past this many, labels that have no room of their own would bury each other. */
const MAX_LIT_LABELS = 12;

interface EdgeProps {
  readonly bundle: Bundle;
  readonly index: number;
  readonly layout: GraphLayout;
  readonly critical: boolean;
  readonly drawsIn?: boolean;
}

const EdgeArrow = memo(function EdgeArrow({
  bundle,
  index,
  layout,
  critical,
  drawsIn,
}: EdgeProps): ReactElement {
  const geometry = edgeGeometry(bundle, index, layout);
  return (
    <g data-bundle={index} style={{ '--dash-scale': geometry.dashScale } as CSSProperties}>
      {drawsIn && <path className="graph-pen" d={geometry.path} pathLength={1} />}
      <Arrow {...bundle} {...geometry} critical={critical} />
    </g>
  );
});

const EdgeLabel = memo(function EdgeLabel({ bundle, index, layout, critical }: EdgeProps): ReactElement {
  const label = labelRect(bundle, index, layout);
  return (
    <g className="graph-edge-label" data-bundle={index} data-critical={critical || undefined}>
      <rect {...label} rx={4} />
      {bundle.lines.map((text, line) => (
        <text key={line} x={label.x + label.width / 2} y={label.y + (line + 0.8) * LABEL_LINE_HEIGHT}>
          {text}
        </text>
      ))}
    </g>
  );
});

export const GraphEdges = memo(function GraphEdges(props: GraphEdgesProps): ReactElement {
  const { bundles, indices, layout, showCritical, layer, drawsIn } = props;
  const edge = (index: number): EdgeProps => ({
    bundle: bundles[index],
    index,
    layout,
    critical: bundles[index].critical && showCritical,
  });
  const labelsAll = layer !== 'plain' && indices.length <= MAX_LIT_LABELS;
  return (
    <g className={`graph-edges ${layer}`} data-draws-in={drawsIn || undefined} aria-hidden>
      <g className="graph-arrows">
        {indices.map((index) => (
          <EdgeArrow key={index} {...edge(index)} drawsIn={drawsIn} />
        ))}
      </g>
      {indices
        .filter((index) => labelsAll || layout.routes.get(index)?.label)
        .map((index) => (
          <EdgeLabel key={index} {...edge(index)} />
        ))}
    </g>
  );
});
