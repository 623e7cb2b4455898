// Where things lie. From the bottom up: nothing (so that null traps), private stack slots, globals, and the
// regions that unknown pointers point into. Objects are far apart, so running off one does not reach another.
import { sizeOf } from '../ir/layout';
import type { GlobalVariable, Module } from '../ir/module';
import type { Constant, Value } from '../ir/values';
import { type Datum, type Scalar, elementTypes } from './data';
import { codecFor, elementOffset } from './encoding';
import { nanFromText } from './floats';
import { narrow } from './integers';
import { operationOf, zeroOf } from './operations';

/** Multiples of the golden ratio, taken modulo 1, keep apart however many there are. */
const GOLDEN = (Math.sqrt(5) - 1) / 2;

export interface PlacedGlobal {
  readonly variable: GlobalVariable;
  readonly start: number;
  readonly end: number;
}

export class AddressSpace {
  /** Regions lie a multiple of this apart, which every common element size divides. */
  readonly grain: number;
  /** Pointers that are closer than this are taken to point into one object. */
  readonly reach: number;
  readonly lowest: number;
  private readonly size: number;
  private readonly globals: PlacedGlobal[] = [];
  private readonly symbols = new Map<string, number>();
  private readonly images = new Map<PlacedGlobal, Map<number, number>>();

  constructor(readonly module: Module) {
    this.size = 2 ** Math.min(module.layout.pointerBits - 1, 30);
    this.grain = this.size > 2 ** 24 ? 64 * 3 * 5 * 7 : 8;
    this.reach = Math.max(256, this.size >> 14);
    this.lowest = this.size / 256;
    const share = this.size / 4 / Math.max(1, module.globals.size);
    let start = this.size / 8;
    for (const variable of module.globals.values()) {
      const end = start + Math.min(sizeOf(module.layout, variable.type), this.size / 16);
      this.globals.push({ variable, start, end });
      this.symbols.set(variable.name, start);
      start = this.aligned(end + share / 2) + this.grain;
    }
  }

  private aligned(address: number): number {
    return Math.floor(address / this.grain) * this.grain;
  }

  private spread(index: number, from: number, to: number): number {
    return this.aligned(from + (((index + 1) * GOLDEN) % 1) * (to - from));
  }

  region(index: number): number {
    return this.spread(index, this.size / 2, this.size);
  }

  stackSlot(index: number): number {
    return this.spread(index, 2 * this.lowest, this.size / 16);
  }

  isRegion(address: number): boolean {
    return address >= this.size / 2;
  }

  isPrivate(address: number): boolean {
    return address < this.size * (3 / 32);
  }

  globalAt(address: number): PlacedGlobal | undefined {
    let [low, high] = [0, this.globals.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.globals[middle].end <= address) low = middle + 1;
      else high = middle;
    }
    return low < this.globals.length && this.globals[low].start <= address ? this.globals[low] : undefined;
  }

  /** A function has an address too, with nothing behind it. */
  private addressOf(name: string): number {
    const address = this.symbols.get(name) ?? this.lowest + this.symbols.size;
    this.symbols.set(name, address);
    return address;
  }

  evaluate(constant: Constant): Datum {
    const evaluateAll = (values: readonly Value[]): Datum[] =>
      values.map((each) => this.evaluate(each as Constant));
    switch (constant.kind) {
      case 'int':
        return narrow(constant.value);
      case 'float':
        return Number.isNaN(constant.value) && constant.text && constant.type.kind === 'float'
          ? nanFromText(constant.type.bits, constant.text)
          : constant.value;
      case 'poison':
        return null;
      case 'global':
        return this.addressOf(constant.name);
      case 'aggregate':
        return evaluateAll(constant.elements);
      case 'expression':
        return operationOf(
          this.module.layout,
          constant.expression,
        )(...evaluateAll(constant.expression.operands));
      default:
        return zeroOf(constant.type);
    }
  }

  /** A byte of a global's initializer. */
  initialByte(global: PlacedGlobal, address: number): number {
    let image = this.images.get(global);
    if (!image) {
      this.images.set(global, (image = new Map<number, number>()));
      if (global.variable.initializer) this.paint(image, global.start, global.variable.initializer);
    }
    return image.get(address) ?? 0;
  }

  private paint(image: Map<number, number>, address: number, value: Value): void {
    const { layout } = this.module;
    if (value.kind === 'aggregate') {
      for (const [index, element] of value.elements.entries())
        this.paint(image, address + elementOffset(layout, value.type, index), element);
    } else if (value.kind !== 'local' && value.type.kind !== 'array' && !elementTypes(value.type)) {
      const codec = codecFor(layout, value.type);
      codec.encode((this.evaluate(value) ?? 0) as Scalar);
      codec.bytes.forEach((byte, index) => image.set(address + index, byte));
    }
  }
}
