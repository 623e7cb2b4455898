import { sum } from 'd3-array';
import { useMemo, useState, type PointerEvent, type ReactElement } from 'react';
import { counted, stageOf } from '../../../wasm-free-core';
import type { Focus } from '../../story/focus';
import type { Rect } from '../drawing/geometry';
import { HoverCard } from '../drawing/hover-card';
import { roleOf } from '../drawing/operation-role';
import { useBoxSize } from '../drawing/use-box-size';
import { useOperations } from '../drawing/use-operations';
import { Zoomable } from '../drawing/zoomable';
import type { LoopViewProps } from '../view-props';
import { EdgeDetails } from './edge-details';
import { GraphEdges } from './graph-edges';
import { bestLayout, LEGIBLE_SCALE, type GraphLayout } from './graph-layout';
import { GraphLegend } from './graph-legend';
import { bundlesToLight, type GraphModel } from './graph-model';
import { GraphNode } from './graph-node';
import { withSpareLabels } from './spare-labels';
import { useGraphLayouts } from './use-graph-layouts';
import './graph-view.css';

export interface GraphViewProps extends LoopViewProps {
  /** Whether operations show their stages. */
  readonly staged: boolean;
  /** Marks the critical cycle even where it does not decide II. */
  readonly showCritical: boolean;
  readonly focus?: Focus;
}

const LEGEND_HEIGHT = 20;

const MIN_WIDTH_FOR_SIDE_CARD = 800;

export function GraphView(props: GraphViewProps): ReactElement {
  const [boxRef, box] = useBoxSize();
  const graph = useGraphLayouts(props.loop);
  return (
    <div className="graph-view" ref={boxRef} aria-busy={graph?.loop !== props.loop}>
      {graph ? (
        <GraphDrawing
          {...props}
          loop={graph.loop}
          model={graph.model}
          layout={bestLayout(graph.layouts, { ...box, height: box.height - LEGEND_HEIGHT })}
        />
      ) : (
        <p className="graph-waiting">Laying out {counted(props.loop.problem.ops.length, 'operation')}…</p>
      )}
    </div>
  );
}

function GraphDrawing(props: GraphViewProps & { model: GraphModel; layout: GraphLayout }): ReactElement {
  const { loop, model, staged } = props;
  const { bundles, texts } = model;
  const layout = useMemo(() => withSpareLabels(props.layout, bundles), [props.layout, bundles]);
  const { recMii, resMii } = loop.bounds;
  const showCritical = props.showCritical || (recMii > 1 && recMii >= resMii);
  const order = useMemo(() => texts.map((_, op) => op), [texts]);
  // The card keeps clear of the edges that light up, unless the window is too narrow for that.
  const cardSide =
    layout.direction === 'DOWN' && window.innerWidth > MIN_WIDTH_FOR_SIDE_CARD ? 'right' : 'top';
  const { selected, pointed, tabStop, handlers, card } = useOperations(props, order, staged, cardSide);

  // Clearing the selection leaves the view where it is.
  const [lookedAt, setLookedAt] = useState(0);
  if (selected !== undefined && selected !== lookedAt) setLookedAt(selected);

  const routed = useMemo(() => [...layout.routes.keys()], [layout]);
  const hiddenEdges = loop.problem.edges.length - sum(routed, (index) => bundles[index].edges.length);

  const [hover, setHover] = useState<{ layout: GraphLayout; bundle: number; anchor: Rect }>();
  const hoveredEdge = hover?.layout === layout ? hover : undefined;
  const pointAtEdge = ({ target, clientX, clientY }: PointerEvent): void => {
    const bundle = target instanceof Element && target.closest('[data-bundle]')?.getAttribute('data-bundle');
    if (bundle)
      setHover({
        layout,
        bundle: Number(bundle),
        anchor: { x: clientX, y: clientY - 8, width: 0, height: 24 },
      });
  };
  const marked = pointed ?? selected;
  const ofMarked = marked === undefined ? [] : bundlesToLight(model, marked);
  const lit = hoveredEdge ? [hoveredEdge.bundle] : ofMarked;

  const edges = { bundles, layout, showCritical };
  return (
    <>
      <Zoomable
        width={layout.width}
        height={layout.height}
        label={`${counted(texts.length, 'operation')} and ${counted(loop.problem.edges.length, 'edge')}`}
        minFitScale={LEGIBLE_SCALE}
        focus={layout.nodes.at(lookedAt) ?? layout.nodes.at(0)}
      >
        {/* The edges of a new layout are new elements, which fade in as the nodes arrive. */}
        <g
          key={`${layout.width} ${layout.height}`}
          className="graph-wiring"
          onPointerOver={pointAtEdge}
          onPointerOut={() => setHover(undefined)}
        >
          <GraphEdges {...edges} indices={routed} />
          <GraphEdges {...edges} indices={lit} lit />
        </g>
        <g {...handlers}>
          {loop.problem.ops.map(({ id }, op) => (
            <GraphNode
              key={id}
              id={id}
              text={texts[op]}
              fullText={loop.labels[op].text}
              rect={layout.nodes[op]}
              stage={staged ? stageOf(loop.schedule, op) : undefined}
              role={roleOf(loop, op)}
              selected={op === selected}
              pointed={op === pointed}
              tabStop={op === tabStop}
            />
          ))}
        </g>
      </Zoomable>
      <GraphLegend
        bundles={bundles}
        hasExits={loop.sideExits.length > 0}
        hasSpeculation={Boolean(loop.speculation?.loads.length)}
        showCritical={showCritical}
        hiddenEdges={hiddenEdges}
        allLabels={layout.allLabels}
      />
      {card}
      {hoveredEdge && (
        <HoverCard anchor={hoveredEdge.anchor} side="top" onDismiss={() => setHover(undefined)}>
          <EdgeDetails bundle={bundles[hoveredEdge.bundle]} labels={loop.labels} />
        </HoverCard>
      )}
    </>
  );
}
