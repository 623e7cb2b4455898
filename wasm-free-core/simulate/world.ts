/** The inputs of one simulation: small numbers that follow from their names, unless pinned or edited. */
import type { AddressSpace } from '../execute/address-space';
import { type Datum, type Scalar, datumOf, elementAt, elementTypes } from '../execute/data';
import type { Definition } from '../execute/flow';
import { type VariableName, fitted, parameterName } from '../execute/inputs';
import type { Site } from '../execute/memory';
import { hashText, mix } from '../execute/random';
import type { World } from '../execute/runtime';
import type { Instruction } from '../ir/instructions';
import type { Parameter } from '../ir/module';
import { type Type, typeText } from '../ir/types';
import { numberText, parseNumber } from './numbers';

export interface Recipe {
  readonly pinned: ReadonlyMap<VariableName, Scalar>;
  /** By the name that the user sees. They override the pins. */
  readonly edits: ReadonlyMap<string, string>;
}

export interface Drawn {
  readonly key: VariableName;
  readonly name: string;
  readonly origin: Definition;
  readonly type: Type;
  readonly value: Scalar;
}

export interface Place {
  readonly array: string;
  readonly index: number;
  /** `a[3]`. */
  readonly name: string;
}

interface Base {
  readonly name: string;
  readonly address: number;
  /** A global that is one number, and so has no index. */
  readonly isScalar?: boolean;
  /** Of the first access. */
  size?: number;
}

const LARGEST_INPUT = 9;
/** What a node of a graph, or any other unknown function, returns at most. */
const LARGEST_ANSWER = 99;
const LONGEST_BASE_NAME = 24;

export class ReadableWorld implements World {
  readonly pristine = false;
  /** In the order in which they were first needed. */
  readonly drawn: Drawn[] = [];
  /** By name, why an edit could not be used. */
  readonly refusals = new Map<string, string>();
  /** By the stretch of memory that each lies in. */
  private readonly bases = new Map<number, Base>();
  private readonly globals = new Map<string, Base>();
  private readonly slots = new Map<string, number>();
  private regions = 0;

  constructor(
    private readonly space: AddressSpace,
    private readonly recipe: Recipe,
  ) {}

  argument(parameter: Parameter): Datum {
    const { id, variable, type: whole } = parameter;
    const name = variable ?? (/^\d+$/.test(id) ? `arg${id}` : id);
    let part = 0;
    return datumOf(whole, (type) => {
      const suffix = type === whole ? '' : `[${part++}]`;
      return this.draw(parameterName(parameter) + suffix, name + suffix, parameter, type);
    });
  }

  cell(address: number, { instruction, codec }: Site): Scalar {
    return this.draw(address, this.describe(address, codec.bytes.length), instruction, codec.type);
  }

  answer(name: string, call: Instruction, whole: Type): Datum {
    if (whole.kind === 'void') return null;
    if (whole.kind === 'pointer') return this.object(name, call.id, () => this.space.region(this.regions++));
    const word = mix(1, hashText(name));
    return (
      this.recipe.pinned.get(name) ?? datumOf(whole, (type) => fitted(type, 1 + (word % LARGEST_ANSWER)) ?? 0)
    );
  }

  stackSlot(key: string, shared: boolean): number {
    return this.object(key, key.split('/')[1], () =>
      shared ? this.space.region(this.regions++) : this.space.stackSlot(this.slots.size),
    );
  }

  describe(address: number, size: number): string {
    return this.placeOf(address, size).name;
  }

  placeOf(address: number, size: number): Place {
    const base = this.baseOf(address) ?? { name: 'memory', address: 0 };
    base.size ??= size;
    const array = size === base.size ? base.name : `${base.name}.${size * 8}bit`;
    const index = (address - base.address) / size;
    return { array, index, name: base.isScalar && index === 0 ? array : `${array}[${index}]` };
  }

  /** A pointer reads as the element that it points at. */
  text(datum: Datum, type: Type): string {
    if (datum === null) return 'poison';
    const lanes = elementTypes(type)?.map((element, lane) => this.text(elementAt(datum, lane), element));
    if (lanes) return lanes.length === 1 ? lanes[0] : `<${lanes.join(', ')}>`;
    if (typeof datum === 'object') return typeText(type);
    if (type.kind !== 'pointer') return numberText(datum, type);
    const base = this.baseOf(Number(datum));
    if (!base) return datum === 0 ? 'NULL' : String(datum);
    const offset = Number(datum) - base.address;
    if (base.size !== undefined && offset % base.size === 0) return `&${base.name}[${offset / base.size}]`;
    return offset === 0 ? base.name : `${base.name} ${offset < 0 ? '-' : '+'} ${Math.abs(offset)} bytes`;
  }

  private draw(key: VariableName, name: string, origin: Definition, type: Type): Scalar {
    const { pinned, edits } = this.recipe;
    const seeded =
      type.kind === 'pointer'
        ? this.space.region(this.regions++)
        : (fitted(type, 1 + (mix(1, hashText(name)) % LARGEST_INPUT)) ?? 0);
    const [pin, edit] = [pinned.get(key), edits.get(name)];
    const edited = edit === undefined ? undefined : parseNumber(edit, type);
    if (typeof edited === 'string') this.refusals.set(name, edited);
    const unedited = (pin === undefined ? undefined : fitted(type, Number(pin))) ?? seeded;
    const value = edited === undefined || typeof edited === 'string' ? unedited : edited;
    if (type.kind === 'pointer' && value === seeded)
      this.addBase(name.length > LONGEST_BASE_NAME ? `object${this.regions}` : name, Number(value));
    this.drawn.push({ key, name, origin, type, value });
    return value;
  }

  private object(key: string, name: string, place: () => number): number {
    const known = this.slots.get(key);
    if (known !== undefined) return known;
    const address = place();
    this.slots.set(key, address);
    this.addBase(name, address);
    return address;
  }

  private addBase(name: string, address: number): void {
    this.bases.set(Math.floor(address / this.space.grain), { name, address });
  }

  private baseOf(address: number): Base | undefined {
    const { space } = this;
    const global = space.globalAt(address);
    if (global) {
      const { name, type } = global.variable;
      const isScalar = type.kind !== 'array' && type.kind !== 'struct';
      if (!this.globals.has(name)) this.globals.set(name, { name, address: global.start, isScalar });
      return this.globals.get(name);
    }
    const home = Math.round(address / space.grain);
    const farthest = Math.ceil((16 * space.reach) / space.grain);
    for (let distance = 0; distance <= farthest; distance++) {
      const base = this.bases.get(home - distance) ?? this.bases.get(home + distance);
      if (base) return base;
    }
    return undefined;
  }
}
