/** The blocks of one loop in a row, with the edges that go back or skip ahead arching over them. In pixels. */
import type { HardwareLoopScene } from '../../story/passes/hardware-loops';
import type { Span } from '../../../wasm-free-core';
import type { Rect } from '../drawing/geometry';

/** `counter`: put in by the pass. `faulty`: what the latch rule forbids. */
export type FlowTone = 'plain' | 'muted' | 'gone' | 'counter' | 'faulty';

export interface FlowLine {
  readonly key: string;
  readonly text: string;
  readonly tone: FlowTone;
}

export interface FlowBox extends Rect {
  readonly label: string;
  readonly role: string;
  readonly lines: readonly FlowLine[];
  readonly chosen: boolean;
  readonly span?: Span;
}

export interface FlowEdge {
  readonly key: string;
  readonly path: string;
  readonly tone: FlowTone;
  readonly caption?: {
    readonly text: string;
    readonly x: number;
    readonly y: number;
    readonly anchor: 'start' | 'middle';
  };
}

export interface FlowLayout {
  readonly width: number;
  readonly height: number;
  readonly boxes: readonly FlowBox[];
  readonly edges: readonly FlowEdge[];
  /** Where an implicit counter is kept. */
  readonly hidden?: Rect;
}

export const TITLE_PX = 22;
export const LINE_PX = 16;
export const PADDING_PX = 9;
const CHARACTER_PX = 7.2;
const MAX_CHARACTERS = 34;
const MIN_CHARACTERS = 12;
const MARGIN_PX = 10;
const GAP_PX = 30;
const TOP_PX = 48;
const STUB_PX = 20;

export const shortened = (text: string): string =>
  text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS - 1)}…` : text;

function linesOf(
  { trace, loop, shows, exit }: HardwareLoopScene,
  label: string,
  nested: boolean,
): FlowLine[] {
  const lines: FlowLine[] = [];
  const add = (key: string, text: string, tone: FlowTone): void => void lines.push({ key, text, tone });
  const counted = shows === 'counter' ? exit : undefined;
  const inRegister = trace.counter === 'register';
  if (label === loop.preheader) {
    add('work', '…', 'muted');
    if (counted) add('start', `${inRegister ? 'start =' : 'set counter to'} ${counted.runs}`, 'counter');
    return lines;
  }
  if (counted && inRegister && label === loop.header) {
    add('phi', 'count = phi(start,', 'counter');
    add('phi-next', `  next from ${counted.block})`, counted.block === loop.latch ? 'counter' : 'faulty');
  }
  const own = loop.exits.find(({ block }) => block === label);
  if (!own || own !== counted || label === loop.latch) add('work', nested ? 'inner loop' : '…', 'muted');
  if (own) add('test', `stay if ${own.test}`, own === counted ? 'gone' : 'plain');
  if (own && own === counted) {
    add('decrement', inRegister ? 'next = count - 1' : 'decrement counter', 'counter');
    add('more', `stay if ${inRegister ? 'next' : 'counter'} != 0`, 'counter');
  }
  return lines;
}

function placeBoxes(scene: HardwareLoopScene): FlowBox[] {
  const { loop, exit, shows } = scene;
  let x = MARGIN_PX;
  const boxes = [{ label: loop.preheader, nested: false, span: undefined }, ...loop.blocks].map(
    ({ label, nested, span }) => {
      const role = (['preheader', 'header', 'latch'] as const)
        .filter((each) => loop[each] === label && !label.endsWith(each))
        .join(', ');
      const lines = linesOf(scene, label, nested);
      const title = shortened(label).length + role.length * 0.8 + 2;
      const width =
        Math.max(MIN_CHARACTERS, title, ...lines.map(({ text }) => shortened(text).length)) * CHARACTER_PX +
        2 * PADDING_PX;
      const test = loop.exits.find(({ block }) => block === label);
      const box = {
        label,
        role,
        lines,
        x,
        y: TOP_PX,
        width,
        chosen: shows !== 'target' && exit?.block === label,
        span: test?.span ?? span,
      };
      x += width + GAP_PX;
      return box;
    },
  );
  const height = TITLE_PX + boxes.reduce((most, { lines }) => Math.max(most, lines.length), 0) * LINE_PX + 6;
  return boxes.map((box) => ({ ...box, height }));
}

/** From the top of one box to the top of another, with rounded corners. */
function arch(fromX: number, toX: number, y: number): string {
  const turn = Math.sign(toX - fromX) * 8;
  return `M${fromX} ${TOP_PX}V${y + 8}Q${fromX} ${y} ${fromX + turn} ${y}H${toX - turn}Q${toX} ${y} ${toX} ${y + 8}V${TOP_PX - 1}`;
}

function backEdgeLook({ trace, loop, shows, exit }: HardwareLoopScene): [string, FlowTone] {
  if (shows !== 'counter') return ['back edge', 'plain'];
  if (trace.counter === 'implicit') return ['back edge: needs no count', 'plain'];
  return exit?.block === loop.latch
    ? ['back edge: carries next', 'counter']
    : [`back edge: comes from ${shortened(loop.latch)}, with no count`, 'plain'];
}

export function layOutFlow(scene: HardwareLoopScene): FlowLayout {
  const { trace, loop, shows, exit } = scene;
  const boxes = placeBoxes(scene);
  const [preheader, header] = boxes;
  const places = new Map(boxes.map(({ label }, index) => [label, index]));
  const [middle, bottom] = [TOP_PX + header.height / 2, TOP_PX + header.height];
  const successors = [[loop.header], ...loop.blocks.map((block) => block.successors)];

  const edges = boxes.flatMap((from, index): FlowEdge[] => {
    const right = from.x + from.width;
    const targets = new Set(successors[index].map((label) => places.get(label)));
    return [...targets].map((place): FlowEdge => {
      if (place === undefined) {
        const caption = { text: 'exit', x: right - 24, y: bottom + STUB_PX + 12, anchor: 'middle' as const };
        return {
          key: `${from.label} exit`,
          path: `M${right - 24} ${bottom}v${STUB_PX}`,
          tone: 'plain',
          caption,
        };
      }
      const to = boxes[place];
      const key = `${from.label} to ${to.label}`;
      if (place === index + 1) return { key, path: `M${right} ${middle}H${to.x - 1}`, tone: 'plain' };
      if (to !== header)
        return { key, path: arch(right - 34, to.x + 34, place > index ? 36 : 28), tone: 'muted' };
      const [text, tone] = backEdgeLook(scene);
      return {
        key,
        path: arch(right - 16, to.x + 16, 16),
        tone,
        caption: { text, x: (right + to.x) / 2, y: 11, anchor: 'middle' },
      };
    });
  });

  const counting = shows === 'counter' ? boxes.find(({ chosen }) => chosen) : undefined;
  let hidden: Rect | undefined;
  if (counting && trace.counter === 'implicit') {
    hidden = { x: preheader.x, y: bottom + 26, width: 128, height: 24 };
    edges.push(
      { key: 'set', path: `M${hidden.x + 64} ${bottom}V${hidden.y - 1}`, tone: 'counter' },
      {
        key: 'decrement',
        path: `M${counting.x + 24} ${bottom}V${hidden.y + 12}H${hidden.x + hidden.width + 1}`,
        tone: 'counter',
      },
    );
  } else if (counting && exit?.block !== loop.latch) {
    const fromX = counting.x + counting.width - 80;
    const caption = { text: '✕ no such edge', x: fromX + 8, y: 36, anchor: 'start' as const };
    edges.push({ key: 'missing', path: arch(fromX, header.x + 44, 30), tone: 'faulty', caption });
  }
  const last = boxes[boxes.length - 1];
  return {
    width: last.x + last.width + MARGIN_PX,
    height: bottom + (hidden ? 56 : 38),
    boxes,
    edges,
    hidden,
  };
}
