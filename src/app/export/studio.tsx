/** Draws a view a second time, off screen, still, and in as much room as it needs. The user's own is not touched. */
import { max } from 'd3-array';
import type { ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import type { Size } from '../../views/drawing/geometry';
import { DrawsWhole } from '../../views/graph/in-sight';
import { useTheme } from '../state/theme-store';
import { trace, type Tracing } from './svg/trace';
import './studio.css';

export type Scheme = 'light' | 'dark';

export interface Subject {
  readonly element: ReactNode;
  /** The room to start from. */
  readonly size: Size;
  /** Matches for as long as the view is not yet what it will be. */
  readonly unready?: string;
}

export interface Drawing extends Tracing {
  readonly paper: string;
  /** Whether the view needs more room than a picture may have. */
  readonly cut: boolean;
}

const MAX_SIDE = 30_000;
const MAX_GROWTHS = 8;
const MAX_WAIT_MS = 60_000;
const UNREADY = '[aria-busy="true"], .panel-body:empty';

let drawings = 0;

/** Long enough for a view to notice its size and draw itself again. A hidden tab has no frames, and waits. */
async function frames(signal: AbortSignal): Promise<void> {
  for (let frame = 0; frame < 2; frame++)
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  signal.throwIfAborted();
}

export async function untilGone(selector: string, within: ParentNode, signal: AbortSignal): Promise<void> {
  const deadline = performance.now() + MAX_WAIT_MS;
  do await frames(signal);
  while (within.querySelector(selector) && performance.now() < deadline);
}

/** How much of an element's content is scrolled or panned out of sight, or lost by shrinking it. */
function hiddenIn(element: Element): Size {
  if (element instanceof SVGGElement && element.ownerSVGElement) {
    const { width, height } = element.getBBox();
    const { clientWidth, clientHeight } = element.ownerSVGElement;
    const [drawn, frame] = [element.getBoundingClientRect(), element.ownerSVGElement.getBoundingClientRect()];
    const outside = (before: number, after: number): number => Math.max(before, 0) + Math.max(after, 0);
    return {
      width: Math.max(width - clientWidth, outside(frame.left - drawn.left, drawn.right - frame.right)),
      height: Math.max(height - clientHeight, outside(frame.top - drawn.top, drawn.bottom - frame.bottom)),
    };
  }
  const { overflowX, overflowY } = getComputedStyle(element);
  return {
    width: overflowX === 'auto' ? element.scrollWidth - element.clientWidth : 0,
    height: overflowY === 'auto' ? element.scrollHeight - element.clientHeight : 0,
  };
}

function shortfall(studio: HTMLElement): Size {
  const hidden = [...studio.querySelectorAll(':not(svg *), .zoomable-content')].map(hiddenIn);
  const most = (side: keyof Size): number => max(hidden, (each) => (each[side] > 2 ? each[side] : 0)) ?? 0;
  return { width: most('width'), height: most('height') };
}

/** Gives whether all of the view came into sight. A side stops growing when more room does not help it. */
async function makeRoom(studio: HTMLElement, start: Size, settle: () => Promise<void>): Promise<boolean> {
  const size = { ...start };
  let before = { width: Infinity, height: Infinity };
  for (let growth = 0; growth < MAX_GROWTHS; growth++) {
    const missing = shortfall(studio);
    const short = (['width', 'height'] as const).filter(
      (side) => missing[side] > 0 && missing[side] !== before[side] && size[side] < MAX_SIDE,
    );
    if (short.length === 0) break;
    // A part may get only a share of the new room, so each try is bolder.
    for (const side of short) {
      size[side] = Math.min(Math.ceil(size[side] + missing[side] * (1 + growth / 2) + 12), MAX_SIDE);
      studio.style[side] = `${size[side]}px`;
    }
    before = missing;
    await settle();
  }
  const left = shortfall(studio);
  return Math.max(left.width, left.height) < 24;
}

/** Colours are chosen at the root, so the whole page changes scheme, and changes back before it is next painted. */
function inScheme<Value>(scheme: Scheme, read: () => Value): Value {
  if (useTheme.getState().dark === (scheme === 'dark')) return read();
  const { dataset } = document.documentElement;
  const { theme } = dataset;
  dataset.theme = scheme;
  try {
    return read();
  } finally {
    dataset.theme = theme;
  }
}

export async function draw(
  { element, size, unready }: Subject,
  scheme: Scheme,
  signal: AbortSignal,
): Promise<Drawing> {
  const studio = document.body.appendChild(document.createElement('div'));
  studio.className = 'export-studio';
  studio.inert = true;
  studio.ariaHidden = 'true';
  Object.assign(studio.style, { width: `${size.width}px`, height: `${size.height}px` });
  const root = createRoot(studio, { identifierPrefix: `export-${++drawings}` });
  const name = `picture${drawings}`;
  const settle = (): Promise<void> => untilGone(unready ? `${UNREADY}, ${unready}` : UNREADY, studio, signal);
  try {
    await document.fonts.ready;
    flushSync(() => root.render(<DrawsWhole value>{element}</DrawsWhole>));
    await settle();
    const whole = await makeRoom(studio, size, settle);
    for (const animation of studio.getAnimations({ subtree: true }))
      if (animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
    return inScheme(scheme, () => ({
      ...trace(studio, name),
      paper: getComputedStyle(studio).backgroundColor,
      cut: !whole,
    }));
  } finally {
    root.unmount();
    studio.remove();
  }
}
