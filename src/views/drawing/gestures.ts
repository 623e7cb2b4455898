/** Panning and zooming by pointer, wheel and touch. */
import { select } from 'd3-selection';
import { zoom, zoomIdentity, type D3ZoomEvent, type ZoomTransform } from 'd3-zoom';
import type { Camera } from './camera';

/** A press that moves less than this is a click on the content, not a pan. */
const CLICK_DISTANCE_PX = 4;
/** `limit` takes the place of d3's extent, whose default would lay the page out at each move to measure it. */
const UNUSED_EXTENT: [[number, number], [number, number]] = [
  [0, 0],
  [0, 0],
];

export interface Gestures {
  /** Tells them of a move that they did not make. */
  startFrom(camera: Camera, scales: [min: number, max: number], limit: (camera: Camera) => Camera): void;
  readonly stop: () => void;
}

const transformOf = ({ x, y, k }: Camera): ZoomTransform => zoomIdentity.translate(x, y).scale(k);

export function followGestures(svg: SVGSVGElement, onMove: (camera: Camera) => void): Gestures {
  const behavior = zoom<SVGSVGElement, unknown>()
    .clickDistance(CLICK_DISTANCE_PX)
    .extent(UNUSED_EXTENT)
    .on('zoom', ({ transform, sourceEvent }: D3ZoomEvent<SVGSVGElement, unknown>) => {
      if (sourceEvent) onMove(transform);
    });
  select(svg).call(behavior).on('dblclick.zoom', null);
  return {
    startFrom(camera, scales, limit) {
      behavior.scaleExtent(scales).constrain((transform) => transformOf(limit(transform)));
      behavior.transform(select(svg), transformOf(camera));
    },
    stop: () => void select(svg).on('.zoom', null),
  };
}
