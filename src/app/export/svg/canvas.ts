import type { Rect } from '../../../views/drawing/geometry';
import { tag, type Attributes } from './markup';

/** The upright box round a rectangle that has been transformed. */
export function mapped({ x, y, width, height }: Rect, matrix: DOMMatrix): Rect {
  const [from, to] = [
    matrix.transformPoint({ x, y }),
    matrix.transformPoint({ x: x + width, y: y + height }),
  ];
  return {
    x: Math.min(from.x, to.x),
    y: Math.min(from.y, to.y),
    width: Math.abs(to.x - from.x),
    height: Math.abs(to.y - from.y),
  };
}

/** What the parts of one picture share: its origin, its definitions, and how far its ink reaches. */
export class Canvas {
  readonly definitions: string[] = [];
  readonly fromScreen: DOMMatrix;
  private readonly name: string;
  private readonly frame: Rect;
  private readonly reach = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };

  /** `name` keeps ids apart where several pictures share a page. */
  constructor(name: string, { x, y, width, height }: Rect) {
    this.name = name;
    this.fromScreen = new DOMMatrix().translate(-x, -y);
    this.frame = { x: 0, y: 0, width, height };
  }

  /** Gives the value by which an attribute refers to the definition. */
  define(kind: string, attributes: Attributes, content: string): string {
    const id = `${this.name}-${this.definitions.length}`;
    this.definitions.push(tag(kind, { id, ...attributes }, content));
    return `url(#${id})`;
  }

  ink({ x, y, width, height }: Rect): void {
    const { reach, frame } = this;
    reach.left = Math.max(Math.min(reach.left, x), 0);
    reach.top = Math.max(Math.min(reach.top, y), 0);
    reach.right = Math.min(Math.max(reach.right, x + width), frame.width);
    reach.bottom = Math.min(Math.max(reach.bottom, y + height), frame.height);
  }

  get inked(): Rect {
    const { left, top, right, bottom } = this.reach;
    return right > left ? { x: left, y: top, width: right - left, height: bottom - top } : this.frame;
  }
}
