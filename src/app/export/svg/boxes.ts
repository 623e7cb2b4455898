/** The background, borders, rings and outline of an HTML element, as SVG shapes. */
import { grown, type Rect } from '../../../views/drawing/geometry';
import type { Canvas } from './canvas';
import { COLOUR, paint, plainColour, shows } from './colour';
import { listItems, rounded, tag, type Attributes } from './markup';

const SIDES = ['top', 'right', 'bottom', 'left'] as const;
const DIRECTIONS: Record<string, number> = { 'to top': 0, 'to right': 90, 'to bottom': 180, 'to left': 270 };

const lengthOf = (css: string, whole: number): number =>
  css.endsWith('%') ? (parseFloat(css) * whole) / 100 : parseFloat(css);

/** The element's own outline, moved outwards by `by`. */
export function boxShape(box: Rect, style: CSSStyleDeclaration, by: number, look: Attributes): string {
  const rect = grown(box, by);
  const { x, y, width, height } = rect;
  const radii = ['top-left', 'top-right', 'bottom-right', 'bottom-left'].map((corner) => {
    const radius = lengthOf(style.getPropertyValue(`border-${corner}-radius`), width);
    return radius > 0 ? Math.max(Math.min(radius + by, width / 2, height / 2), 0) : 0;
  });
  if (new Set(radii).size === 1) return tag('rect', { ...rect, rx: radii[0] || undefined, ...look });
  const [a, b, c, d] = radii;
  const arc = (radius: number, ...to: number[]) => ['A', radius, radius, 0, 0, 1, ...to];
  const path = [
    ...['M', x, y + a, ...arc(a, x + a, y)],
    ...['H', x + width - b, ...arc(b, x + width, y + b)],
    ...['V', y + height - c, ...arc(c, x + width - c, y + height)],
    ...['H', x + d, ...arc(d, x, y + height - d), 'Z'],
  ];
  return tag('path', {
    d: path.map((part) => (typeof part === 'number' ? rounded(part) : part)).join(' '),
    ...look,
  });
}

function pen(colour: string, width: number, line = 'solid'): Attributes {
  const dashes = { dashed: `${3 * width} ${2 * width}`, dotted: `${width} ${width}` }[line];
  return { fill: 'none', ...paint('stroke', colour), 'stroke-width': width, 'stroke-dasharray': dashes };
}

function gradient(image: string, { x, y, width, height }: Rect, canvas: Canvas): string {
  const items = listItems(image.slice(image.indexOf('(') + 1, -1));
  const direction = COLOUR.test(items[0]) ? 'to bottom' : (items.shift() ?? '');
  const angle = ((DIRECTIONS[direction] ?? parseFloat(direction)) * Math.PI) / 180;
  const [dx, dy] = [Math.sin(angle), -Math.cos(angle)];
  const length = Math.abs(width * dx) + Math.abs(height * dy);
  const stops = items.flatMap((item, index) => {
    const places = item.replace(COLOUR, '').trim() || `${(100 * index) / (items.length - 1)}%`;
    const colour = plainColour(COLOUR.exec(item)?.[0] ?? '');
    return places.split(' ').map((place) => ({ ...colour, at: lengthOf(place, length) }));
  });
  const repeats = image.startsWith('repeating');
  const period = repeats ? stops[stops.length - 1].at : length;
  const [x1, y1] = [x + (width - dx * length) / 2, y + (height - dy * length) / 2];
  const line = { x1, y1, x2: x1 + dx * period, y2: y1 + dy * period };
  return canvas.define(
    'linearGradient',
    { gradientUnits: 'userSpaceOnUse', ...line, spreadMethod: repeats ? 'repeat' : undefined },
    stops
      .map(({ rgb, alpha, at }) =>
        tag('stop', { offset: at / period, 'stop-color': rgb, 'stop-opacity': alpha }),
      )
      .join(''),
  );
}

/** A gradient fills the box, or is a band across its middle, or is a tile of a grid. */
function gradients(box: Rect, style: CSSStyleDeclaration, canvas: Canvas): string[] {
  const sizes = listItems(style.backgroundSize);
  return listItems(style.backgroundImage).flatMap((image, layer) => {
    if (!image.includes('linear-gradient') || box.width * box.height === 0) return [];
    const [across, down = 'auto'] = sizes[layer % sizes.length].split(' ');
    const [width, height] = [
      lengthOf(across, box.width) || box.width,
      lengthOf(down, box.height) || box.height,
    ];
    if (style.backgroundRepeat === 'no-repeat' || (width === box.width && height === box.height)) {
      const band = { ...box, y: box.y + (box.height - height) / 2, height };
      return boxShape(band, style, 0, { fill: gradient(image, band, canvas) });
    }
    const tile = { x: 0, y: 0, width, height };
    const fill = canvas.define(
      'pattern',
      { patternUnits: 'userSpaceOnUse', ...box, width, height },
      tag('rect', { ...tile, fill: gradient(image, tile, canvas) }),
    );
    return boxShape(box, style, 0, { fill });
  });
}

function sideLine(box: Rect, side: (typeof SIDES)[number], width: number, look: Attributes): string {
  const [right, bottom] = [box.x + box.width, box.y + box.height];
  const at = {
    top: box.y + width / 2,
    bottom: bottom - width / 2,
    left: box.x + width / 2,
    right: right - width / 2,
  }[side];
  const ends =
    side === 'top' || side === 'bottom'
      ? { x1: box.x, x2: right, y1: at, y2: at }
      : { x1: at, x2: at, y1: box.y, y2: bottom };
  return tag('line', { ...ends, ...look });
}

function borders(box: Rect, style: CSSStyleDeclaration): string[] {
  const drawn = SIDES.flatMap((side) => {
    const [size, line, colour] = ['width', 'style', 'color'].map((part) =>
      style.getPropertyValue(`border-${side}-${part}`),
    );
    const width = parseFloat(size);
    return width > 0 && shows(colour) ? { side, width, look: pen(colour, width, line) } : [];
  });
  if (drawn.length === SIDES.length && new Set(drawn.map(({ look }) => JSON.stringify(look))).size === 1)
    return [boxShape(box, style, -drawn[0].width / 2, drawn[0].look)];
  return drawn.map(({ side, width, look }) => sideLine(box, side, width, look));
}

/** A sharp shadow is a ring or a bar, and marks something. A blurred one is only ornament. */
function shadows(box: Rect, style: CSSStyleDeclaration): string[] {
  return listItems(style.boxShadow).flatMap((shadow) => {
    const colour = COLOUR.exec(shadow)?.[0];
    if (!colour) return [];
    const [x, y, blur, spread] = shadow.replace(COLOUR, '').trim().split(' ').map(parseFloat);
    const inset = shadow.includes('inset');
    if (blur > 0) return [];
    if (spread > 0) return boxShape(box, style, (inset ? -spread : spread) / 2, pen(colour, spread));
    const width = Math.abs(x || y);
    const side = x ? (x > 0 === inset ? 'left' : 'right') : y > 0 === inset ? 'top' : 'bottom';
    return sideLine(inset ? box : { ...box, x: box.x + x, y: box.y + y }, side, width, pen(colour, width));
  });
}

export function boxMarkup(box: Rect, style: CSSStyleDeclaration, canvas: Canvas): string {
  const outline = style.outlineStyle === 'none' ? 0 : parseFloat(style.outlineWidth);
  const outlinePen = pen(style.outlineColor, outline, style.outlineStyle);
  return [
    shows(style.backgroundColor) ? boxShape(box, style, 0, paint('fill', style.backgroundColor)) : '',
    ...gradients(box, style, canvas),
    ...borders(box, style),
    ...shadows(box, style),
    outline > 0 ? boxShape(box, style, parseFloat(style.outlineOffset) + outline / 2, outlinePen) : '',
  ].join('');
}
