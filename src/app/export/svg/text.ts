/** Text, line by line, where the browser has laid it out. */
import type { Rect } from '../../../views/drawing/geometry';
import { mapped } from './canvas';
import { paint } from './colour';
import { CODE_FAMILIES } from './fonts';
import { escaped, tag, type Attributes } from './markup';

/** Text of one style on one line. */
export interface Run {
  readonly text: string;
  readonly box: Rect;
  readonly baseline: number;
  readonly look: Attributes;
  /** Which point stays put if another font takes the place of ours. */
  readonly anchor?: 'middle' | 'end';
}

const ruler = new OffscreenCanvas(1, 1).getContext('2d');

function measure(text: string, style: CSSStyleDeclaration): { width: number; ascentShare: number } {
  if (!ruler) return { width: 0, ascentShare: 0.8 };
  ruler.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const { width, fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = ruler.measureText(text);
  return { width, ascentShare: ascent / (ascent + descent) };
}

function runOf(text: string, box: Rect, element: Element, style: CSSStyleDeclaration): Run {
  const drawn = element instanceof SVGElement;
  const alone = element.childNodes.length === 1 && style.display !== 'inline';
  const alignment = drawn ? style.textAnchor : alone ? style.textAlign : 'start';
  const features =
    style.fontVariantNumeric === 'normal' ? undefined : `font-variant-numeric:${style.fontVariantNumeric}`;
  return {
    text,
    box,
    baseline: box.y + box.height * measure('', style).ascentShare,
    anchor: ({ middle: 'middle', center: 'middle', end: 'end', right: 'end' } as const)[alignment],
    look: {
      'font-family': style.fontFamily.includes('mono') ? CODE_FAMILIES : undefined,
      'font-size': parseFloat(style.fontSize),
      // Some programs know only the weights that are whole hundreds.
      'font-weight':
        style.fontWeight === '400' ? undefined : Math.floor(Number(style.fontWeight) / 100) * 100,
      'font-style': style.fontStyle === 'normal' ? undefined : style.fontStyle,
      'letter-spacing': parseFloat(style.letterSpacing) || undefined,
      'word-spacing': parseFloat(style.wordSpacing) || undefined,
      'text-decoration': style.textDecorationLine === 'line-through' ? 'line-through' : undefined,
      style: features,
      ...(drawn ? paint('fill', style.fill, Number(style.fillOpacity)) : paint('fill', style.color)),
    },
  };
}

/** `limit` is the x at which an ancestor cuts its text short with an ellipsis. */
export function runsOf(
  node: Text,
  element: Element,
  style: CSSStyleDeclaration,
  toLocal: DOMMatrix,
  limit: number,
): Run[] {
  const range = new Range();
  const boxesOf = (start: number, end: number): Rect[] => {
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].map((rect) => mapped(rect, toLocal)).filter(({ width }) => width > 0);
  };
  const keepsSpaces = style.whiteSpace.startsWith('pre') && style.whiteSpace !== 'pre-line';
  const run = (text: string, box: Rect): Run =>
    runOf(keepsSpaces ? text : text.replace(/[ \t\n]+/g, ' '), box, element, style);
  const whole = boxesOf(0, node.length);
  if (whole.length === 0) return [];
  // A space at either end may or may not have collapsed, which only its own box can tell.
  const isPlain = !(keepsSpaces ? /\n/ : /^\s|\s$/).test(node.data);
  if (isPlain && whole.length === 1 && whole[0].x + whole[0].width <= limit)
    return [run(node.data, whole[0])];

  const lines: { text: string; box: Rect }[] = [];
  const room = limit - measure('…', style).width;
  for (const { 0: character, index } of node.data.matchAll(/[^\n]/gu)) {
    const box = boxesOf(index, index + character.length).at(0);
    if (!box) continue;
    const line = lines.at(-1);
    if (box.x + box.width > room) {
      if (line) line.text += '…';
      break;
    }
    if (line && Math.abs(line.box.y - box.y) < box.height / 2) {
      line.text += character;
      line.box = { ...line.box, width: box.x + box.width - line.box.x };
    } else lines.push({ text: character, box });
  }
  return lines.map(({ text, box }) => run(text, box));
}

export function fieldRun(field: HTMLInputElement, box: Rect, style: CSSStyleDeclaration): Run {
  const { value } = field;
  const { width } = measure(value, style);
  const height = 1.3 * parseFloat(style.fontSize);
  const padding = parseFloat(style.paddingLeft);
  const share = { center: 0.5, right: 1, end: 1 }[style.textAlign] ?? 0;
  const x = box.x + padding + Math.max(box.width - 2 * padding - width, 0) * share;
  return runOf(value, { x, y: box.y + (box.height - height) / 2, width, height }, field, style);
}

const follows = (run: Run, last: Run): boolean =>
  Math.abs(run.baseline - last.baseline) < 0.6 && Math.abs(run.box.x - last.box.x - last.box.width) < 0.6;

function lineMarkup(runs: readonly Run[]): string {
  const [{ text, box, baseline: y, look, anchor }] = runs;
  if (runs.length > 1)
    return tag(
      'text',
      { x: box.x, y },
      runs.map((run) => tag('tspan', run.look, escaped(run.text))).join(''),
    );
  const x = box.x + box.width * (anchor ? { middle: 0.5, end: 1 }[anchor] : 0);
  return tag('text', { x, y, 'text-anchor': anchor, ...look }, escaped(text));
}

/** Runs that follow one another become one text, which can be edited as one and flows in any font. */
export function joined(parts: readonly (string | Run)[]): string {
  const pieces: (string | Run[])[] = [];
  for (const part of parts.filter((part) => part !== '')) {
    const last = pieces.at(-1);
    if (typeof part === 'string') pieces.push(part);
    else if (Array.isArray(last) && follows(part, last[last.length - 1])) last.push(part);
    else pieces.push([part]);
  }
  return pieces.map((piece) => (typeof piece === 'string' ? piece : lineMarkup(piece))).join('');
}
