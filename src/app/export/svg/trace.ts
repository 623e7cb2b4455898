/**
 * Traces laid-out HTML and SVG as plain SVG shapes and text. The browser has done the layout, so every part is
 * only measured and copied. It knows the CSS that the views use, not all of CSS.
 */
import type { Rect } from '../../../views/drawing/geometry';
import { boxMarkup, boxShape } from './boxes';
import { Canvas, mapped } from './canvas';
import { paint, shows } from './colour';
import { tag, transformOf } from './markup';
import { replacePseudoElements } from './pseudo-elements';
import { shapeMarkup } from './shapes';
import { fieldRun, joined, runsOf, type Run } from './text';

export interface Tracing {
  readonly markup: string;
  /** The part that has something in it. */
  readonly bounds: Rect;
}

interface Context {
  readonly canvas: Canvas;
  /** From the screen to the coordinates in which markup is being written, and from those to the picture's. */
  readonly toLocal: DOMMatrix;
  readonly toPicture: DOMMatrix;
  /** Where text is cut short. */
  readonly limit: number;
}

type Part = string | Run;

const UNDRAWN = new Set(['defs', 'marker', 'title', 'desc']);

/** Positioned elements are painted over their siblings. */
function layerOf(node: Node): number {
  if (!(node instanceof HTMLElement)) return 0;
  const { position, zIndex } = getComputedStyle(node);
  return Number(zIndex) || (position === 'static' ? 0 : 0.5);
}

function contents(element: Element, style: CSSStyleDeclaration, context: Context): Part[] {
  const { canvas, toLocal, toPicture, limit } = context;
  const children = [...element.childNodes].map((node) => ({ node, layer: layerOf(node) }));
  return children
    .sort((a, b) => a.layer - b.layer)
    .flatMap(({ node }): Part[] => {
      if (node instanceof Element) return partsOf(node, context);
      if (!(node instanceof Text) || style.visibility !== 'visible') return [];
      const runs = runsOf(node, element, style, toLocal, limit);
      for (const { box } of runs) canvas.ink(mapped(box, toPicture));
      return runs;
    });
}

function htmlParts(element: HTMLElement, style: CSSStyleDeclaration, context: Context): Part[] {
  const { canvas, toLocal, toPicture } = context;
  const box = mapped(element.getBoundingClientRect(), toLocal);
  const clips = style.overflowX !== 'visible' && style.display !== 'inline';
  // Such a box holds text for screen readers.
  if (clips && Math.min(box.width, box.height) <= 1) return [];
  const boxes =
    style.display === 'inline' ? [...element.getClientRects()].map((rect) => mapped(rect, toLocal)) : [box];
  const own =
    style.visibility === 'visible' ? boxes.map((each) => boxMarkup(each, style, canvas)).join('') : '';
  if (own) canvas.ink(mapped(box, toPicture));
  if (element instanceof HTMLInputElement) return [own, fieldRun(element, box, style)];

  const tooWide = clips && element.scrollWidth > element.clientWidth;
  if (tooWide && style.textOverflow === 'ellipsis')
    return [
      own,
      ...contents(element, style, { ...context, limit: box.x + box.width - parseFloat(style.paddingRight) }),
    ];
  const inner = contents(element, style, context);
  if (!tooWide && !(clips && element.scrollHeight > element.clientHeight + 1)) return [own, ...inner];
  const clip = canvas.define('clipPath', {}, boxShape(box, style, 0, {}));
  return [own, tag('g', { 'clip-path': clip }, joined(inner))];
}

function svgParts(element: SVGElement, style: CSSStyleDeclaration, context: Context): Part[] {
  const isLeaf = [SVGGeometryElement, SVGTextElement, SVGForeignObjectElement].some(
    (kind) => element instanceof kind,
  );
  const onScreen = isLeaf && element instanceof SVGGraphicsElement && element.getScreenCTM();
  if (!onScreen) return contents(element, style, context);
  const { canvas } = context;
  const toScreen = DOMMatrix.fromMatrix(onScreen);
  const toPicture = canvas.fromScreen.multiply(toScreen);
  let markup = '';
  if (!(element instanceof SVGGeometryElement))
    markup = joined(
      contents(element, style, { canvas, toLocal: toScreen.inverse(), toPicture, limit: Infinity }),
    );
  else if (style.visibility === 'visible') {
    markup = shapeMarkup(element, style);
    if (markup) canvas.ink(mapped(element.getBoundingClientRect(), canvas.fromScreen));
  }
  if (markup && element instanceof SVGTextElement) markup = halo(markup, style) + markup;
  return [markup && tag('g', { transform: transformOf(context.toLocal.multiply(toScreen)) }, markup)];
}

/** A label's stroke keeps lines out of its letters. Few programs know `paint-order`, so it is a copy beneath. */
function halo(text: string, style: CSSStyleDeclaration): string {
  if (!shows(style.stroke)) return '';
  const pen = { ...paint('stroke', style.stroke), 'stroke-width': parseFloat(style.strokeWidth) };
  return tag('g', { ...pen, 'stroke-linejoin': 'round', 'aria-hidden': 'true' }, text);
}

function partsOf(element: Element, context: Context): Part[] {
  const style = getComputedStyle(element);
  const opacity = Number(style.opacity);
  if (style.display === 'none' || opacity === 0 || UNDRAWN.has(element.localName)) return [];
  const parts =
    element instanceof SVGElement
      ? svgParts(element, style, context)
      : element instanceof HTMLElement
        ? htmlParts(element, style, context)
        : [];
  return opacity < 1 ? [tag('g', { opacity }, joined(parts))] : parts;
}

/** Changes the elements under `root`, which are good for nothing else afterwards. */
export function trace(root: HTMLElement, name: string): Tracing {
  replacePseudoElements(root);
  root.normalize();
  const canvas = new Canvas(name, root.getBoundingClientRect());
  const context = { canvas, toLocal: canvas.fromScreen, toPicture: new DOMMatrix(), limit: Infinity };
  const markup = joined(contents(root, getComputedStyle(root), context));
  return { markup: tag('defs', {}, canvas.definitions.join('')) + markup, bounds: canvas.inked };
}
