/** The cells that the original touches, by array, with what each holds as the loop begins. */
import type { Datum } from '../execute/data';
import type { Site } from '../execute/memory';
import type { Type } from '../ir/types';
import { isNumberType } from './numbers';
import type { SimulatedArray } from './records';
import type { ReadableWorld } from './world';

const MOST_ARRAYS = 32;
const MOST_CELLS = 256;

interface Cell {
  readonly address: number;
  readonly size: number;
  readonly type: Type;
  /** Absent if the loop writes it before anything reads it. */
  initial?: Datum;
  written: boolean;
}

const keyOf = (address: number, size: number): string => `${address} ${size}`;

export class Arrays {
  private readonly cells = new Map<string, Cell>();
  private readonly places = new Map<string, { array: number; index: number }>();

  touch(address: number, { codec, writes }: Site, value: Datum, inLoop: boolean): void {
    const size = codec.bytes.length;
    const key = keyOf(address, size);
    const cell = this.cells.get(key) ?? { address, size, type: codec.type, written: false };
    if (writes ? !inLoop : !this.cells.has(key)) cell.initial = value;
    cell.written ||= writes && inLoop;
    this.cells.set(key, cell);
  }

  /** Once the run is over. `locked` names an input that cannot be edited. */
  list(world: ReadableWorld, locked?: string): SimulatedArray[] {
    const inputs = new Set(world.drawn.map(({ name }) => name));
    const byName = new Map<string, (Cell & { index: number; name: string })[]>();
    for (const cell of this.cells.values()) {
      const { array, index, name } = world.placeOf(cell.address, cell.size);
      const cells = byName.get(array) ?? [];
      cells.push({ ...cell, index, name });
      byName.set(array, cells);
    }
    return [...byName].slice(0, MOST_ARRAYS).map(([name, all], array) => {
      const shown = all.slice(0, MOST_CELLS).sort((a, b) => a.index - b.index);
      for (const { address, size, index } of shown) this.places.set(keyOf(address, size), { array, index });
      return {
        name,
        cells: shown.map(({ name, index, type, initial }) => ({
          name,
          index,
          text: initial === undefined ? '' : world.text(initial, type),
          editable: inputs.has(name) && isNumberType(type) && name !== locked,
        })),
        omitted: all.length - shown.length,
        written: all.some(({ written }) => written),
      };
    });
  }

  /** Absent for a cell that is not listed. */
  placeOf(address: number, { codec }: Site): { array: number; index: number } | undefined {
    return this.places.get(keyOf(address, codec.bytes.length));
  }
}
