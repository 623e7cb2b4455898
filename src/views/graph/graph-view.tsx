import { sum } from 'd3-array';
import {
  memo,
  useContext,
  useMemo,
  useState,
  type KeyboardEvent,
  type PointerEvent,
  type ReactElement,
} from 'react';
import { counted, stageOf } from '../../../wasm-free-core';
import type { Focus } from '../../story/focus';
import { overlaps, type Rect, type Size } from '../drawing/geometry';
import { HoverCard } from '../drawing/hover-card';
import { roleOf } from '../drawing/operation-role';
import { useBoxSize } from '../drawing/use-box-size';
import { useOperations } from '../drawing/use-operations';
import { Zoomable } from '../drawing/zoomable';
import type { LoopViewProps } from '../view-props';
import { EdgeDetails } from './edge-details';
import { GraphEdges } from './graph-edges';
import { bundleFocus, focusRect } from './graph-focus';
import { bestLayout, leastScale, type GraphLayout } from './graph-layout';
import { GraphLegend } from './graph-legend';
import { bundlesToLight, type GraphModel } from './graph-model';
import { GraphNode } from './graph-node';
import { DrawsWhole, passesThrough, useDrawnArea } from './in-sight';
import { openingPlace } from './opening-place';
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

/** More edges than this appear at once: every frame of their growth would repaint them all. */
const MAX_DRAWN_IN = 60;

/** A large graph changes without motion: to make it glide, the browser first paints far more of it than is in view. */
const isLarge = ({ problem }: GraphViewProps['loop']): boolean => problem.ops.length > 60;

/** The view follows the selection or the step, whichever changed last. Clearing the selection leaves it where it is. */
function useLookedAt(selected: number | undefined, focus?: Focus): { op?: number; stepIsNewer: boolean } {
  const [last, setLast] = useState({ selected, focus, op: selected, stepIsNewer: true });
  if (selected !== last.selected || focus !== last.focus) {
    const stepIsNewer = focus !== last.focus || (selected === undefined && last.stepIsNewer);
    setLast({ selected, focus, op: selected ?? last.op, stepIsNewer });
  }
  return last;
}

export const GraphView = memo(function GraphView(props: GraphViewProps): ReactElement {
  const [boxRef, box] = useBoxSize();
  const graph = useGraphLayouts(props.loop);
  const room = { ...box, height: box.height - LEGEND_HEIGHT };
  return (
    <div
      className="graph-view"
      ref={boxRef}
      aria-busy={graph?.loop !== props.loop}
      data-still={isLarge(props.loop) || undefined}
    >
      {graph ? (
        <GraphDrawing
          {...props}
          loop={graph.loop}
          model={graph.model}
          room={room}
          // While the loop before is still drawn, the step's indices are not its own.
          focus={graph.loop === props.loop ? props.focus : undefined}
          layout={bestLayout(graph.layouts, room)}
        />
      ) : (
        <p className="graph-waiting">Laying out {counted(props.loop.problem.ops.length, 'operation')}…</p>
      )}
    </div>
  );
});

interface GraphDrawingProps extends GraphViewProps {
  readonly model: GraphModel;
  readonly layout: GraphLayout;
  readonly room: Size;
}

function GraphDrawing(props: GraphDrawingProps): ReactElement {
  const { loop, model, staged, focus, room } = props;
  const { texts } = model;
  const focused = useMemo(() => bundleFocus(model, focus), [model, focus]);
  const { bundles, hidden } = focused;
  const litOps = useMemo(() => new Set(focus?.litOps), [focus]);
  const layout = useMemo(() => withSpareLabels(props.layout, model.bundles), [props.layout, model]);
  const { recMii, resMii } = loop.bounds;
  const showCritical = props.showCritical || (!focus && recMii > 1 && recMii >= resMii);
  const order = useMemo(() => texts.map((_, op) => op), [texts]);
  // The card keeps clear of the edges that light up, unless the window is too narrow for that.
  const cardSide =
    layout.direction === 'DOWN' && window.innerWidth > MIN_WIDTH_FOR_SIDE_CARD ? 'right' : 'top';
  const { selected, pointed, tabStop, handlers, card } = useOperations(props, order, staged, cardSide);

  const minScale = leastScale(layout, room);
  const inView = useMemo(
    () => ({ width: room.width / minScale, height: room.height / minScale }),
    [room.width, room.height, minScale],
  );
  const opening = useMemo(() => openingPlace(layout.nodes, layout, inView), [layout, inView]);
  const { ofStep, ofCritical } = useMemo(() => {
    const critical = showCritical
      ? focused.bundles.flatMap((each, index) => (each.critical ? index : []))
      : [];
    return {
      ofStep: focusRect(focused, [...litOps], layout, inView),
      ofCritical: focusRect({ ...focused, lit: critical }, [], layout, inView),
    };
  }, [focused, litOps, layout, showCritical, inView]);
  const lookedAt = useLookedAt(selected, focus);

  const [drawnArea, onView] = useDrawnArea();
  const drawsWhole = useContext(DrawsWhole);
  const area = isLarge(loop) && !drawsWhole ? drawnArea : undefined;
  const [routed, ofFocus] = useMemo(
    () =>
      [[...layout.routes.keys()].filter((index) => !hidden.has(index)), focused.lit].map((indices) =>
        area ? indices.filter((index) => passesThrough(area, model.bundles[index], index, layout)) : indices,
      ),
    [layout, hidden, focused, model, area],
  );
  const hiddenEdges =
    loop.problem.edges.length - sum(layout.routes.keys(), (index) => model.bundles[index].edges.length);
  const appeared = useMemo(() => bundles.filter((_, index) => !hidden.has(index)), [bundles, hidden]);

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
  /** On an operation, W shows the reason of its next edge, and with Shift of the one before. */
  const turnEdges = (event: KeyboardEvent): void => {
    const { key, target, shiftKey } = event;
    if (key.toLowerCase() !== 'w' || event.altKey || event.ctrlKey || event.metaKey) return;
    if (!(target instanceof Element)) return;
    const op = loop.problem.ops.findIndex(({ id }) => id === target.getAttribute('data-op'));
    if (op < 0) return;
    event.preventDefault();
    const own = model.incident[op].filter((index) => !hidden.has(index));
    if (shiftKey) own.reverse();
    const bundle = own.at((own.indexOf(hoveredEdge?.bundle ?? -1) + 1) % own.length);
    if (bundle !== undefined) setHover({ layout, bundle, anchor: target.getBoundingClientRect() });
  };
  const reason = hoveredEdge && <EdgeDetails bundle={bundles[hoveredEdge.bundle]} labels={loop.labels} />;
  const marked = pointed ?? selected;
  const ofMarked =
    marked === undefined ? [] : bundlesToLight(model, marked).filter((index) => !hidden.has(index));
  const lit = hoveredEdge ? [hoveredEdge.bundle] : ofMarked;

  const edges = { bundles, layout, showCritical };
  return (
    <>
      <Zoomable
        width={layout.width}
        height={layout.height}
        label={`${counted(texts.length, 'operation')} and ${counted(loop.problem.edges.length, 'edge')}`}
        minFitScale={minScale}
        onView={area && onView}
        focus={
          (lookedAt.stepIsNewer ? ofStep : undefined) ??
          (lookedAt.op === undefined ? ofCritical : layout.nodes.at(lookedAt.op)) ??
          opening
        }
      >
        {/* The edges of a new layout are new elements, which fade in as the nodes arrive. */}
        <g
          key={`${layout.width} ${layout.height}`}
          className="graph-wiring"
          data-focused={focused.lit.length > 0 || undefined}
          onPointerOver={pointAtEdge}
          // A finger leaves as soon as it lifts, so its card stays until the next touch.
          onPointerOut={({ pointerType }) => pointerType !== 'touch' && setHover(undefined)}
        >
          <GraphEdges
            {...edges}
            indices={routed}
            layer="plain"
            drawsIn={focus?.hiddenEdges && routed.length <= MAX_DRAWN_IN}
          />
          <GraphEdges
            {...edges}
            indices={ofFocus}
            layer="focused"
            drawsIn={focused.lit.length <= MAX_DRAWN_IN}
          />
          <GraphEdges {...edges} indices={lit} layer="lit" />
        </g>
        <g
          role="group"
          aria-label="Operations"
          aria-description="W says why each edge of an operation is there."
          onKeyDown={turnEdges}
          onBlur={() => setHover(undefined)}
        >
          <g {...handlers}>
            {loop.problem.ops.map(({ id }, op) => (
              <GraphNode
                key={id}
                id={id}
                text={texts[op]}
                fullText={loop.labels[op].text}
                marks={model.marks[op]}
                rect={layout.nodes[op]}
                stage={staged ? stageOf(loop.schedule, op) : undefined}
                role={roleOf(loop, op)}
                selected={op === selected}
                pointed={op === pointed}
                tabStop={op === tabStop}
                emphasis={litOps.has(op) ? 'lit' : focus?.dimmedOps?.has(op) ? 'dimmed' : undefined}
                badge={focus?.badges?.get(op)}
                isFar={area !== undefined && !overlaps(area, layout.nodes[op])}
              />
            ))}
          </g>
        </g>
      </Zoomable>
      <GraphLegend
        bundles={appeared}
        hasExits={loop.sideExits.length > 0}
        hasSpeculation={Boolean(loop.speculation?.loads.length)}
        showCritical={showCritical}
        hiddenEdges={hiddenEdges}
        allLabels={layout.allLabels}
      />
      {!hoveredEdge && card}
      <div className="graph-spoken" aria-live="polite" aria-atomic>
        {reason}
      </div>
      {hoveredEdge && (
        <HoverCard anchor={hoveredEdge.anchor} side="top" onDismiss={() => setHover(undefined)}>
          {reason}
        </HoverCard>
      )}
    </>
  );
}
