import type { Focus } from '../../story/focus';
import { boundsOf, type Rect, type Size } from '../drawing/geometry';
import { labelRect } from './edge-geometry';
import type { GraphLayout } from './graph-layout';
import { labelLines, type Bundle, type GraphModel } from './graph-model';

/** A step's focus, in the bundles that the graph draws. */
export interface BundleFocus {
  /** Each says only the numbers of its lit edges or, with none lit, of those that have appeared. */
  readonly bundles: readonly Bundle[];
  readonly hidden: ReadonlySet<number>;
  readonly lit: readonly number[];
}

const MAX_LIT_BUNDLES = 200;
const MARGIN = 10;

export function bundleFocus({ bundles, bundleOf }: GraphModel, focus: Focus = {}): BundleFocus {
  const { hiddenEdges, litEdges = [] } = focus;
  const isShown = (edge: number): boolean => !hiddenEdges?.has(edge);
  const lit = new Set(litEdges.filter(isShown));
  const hidden = new Set<number>();
  if (!hiddenEdges && lit.size === 0) return { bundles, hidden, lit: [] };

  const narrowed = bundles.map((bundle, index) => {
    const shown = bundle.members.filter(isShown);
    if (shown.length === 0) hidden.add(index);
    const told = new Set(shown.some((edge) => lit.has(edge)) ? shown.filter((edge) => lit.has(edge)) : shown);
    if (told.size === 0 || told.size === bundle.members.length) return bundle;
    const edges = bundle.edges.filter((_, place) => told.has(bundle.members[place]));
    return { ...bundle, edges, members: [...told], lines: labelLines(edges[0], edges) };
  });
  const litBundles = new Set([...lit].map((edge) => bundleOf[edge]));
  return { bundles: narrowed, hidden, lit: [...litBundles].slice(0, MAX_LIT_BUNDLES) };
}

/** What to bring into view: the lit operations, then the lit edges, for as long as they fit into `room` together. */
export function focusRect(
  { bundles, lit }: BundleFocus,
  litOps: readonly number[],
  layout: GraphLayout,
  room: Size,
): Rect | undefined {
  const parts = [
    ...litOps.map((op) => layout.nodes[op]),
    ...lit.flatMap((index) => [
      layout.nodes[bundles[index].from],
      layout.nodes[bundles[index].to],
      labelRect(bundles[index], index, layout),
    ]),
  ];
  if (parts.length === 0) return undefined;
  const { x, y, width, height } = parts.reduce((kept, part) => {
    const both = boundsOf(kept, part);
    return both.width + 2 * MARGIN <= room.width && both.height + 2 * MARGIN <= room.height ? both : kept;
  });
  return { x: x - MARGIN, y: y - MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN };
}
