// An input is a recipe for everything that a run may ask for: parameters, memory, the results of unknown calls.
// Each answer is a variable with a name. The search pins some; the rest follow from the seed and the style.
import type { Call, Instruction } from '../ir/instructions';
import type { Parameter } from '../ir/module';
import type { Type } from '../ir/types';
import type { AddressSpace } from './address-space';
import { calleeName } from './calls';
import { type Datum, type Scalar, datumOf, datumText } from './data';
import { round } from './floats';
import type { Definition } from './flow';
import { plus, rangeOf, wrap } from './integers';
import type { Site } from './memory';
import { hashText, mix } from './random';
import type { World } from './runtime';

/** Each maps a random word to a small integer. `wide` and `extreme` depend on the type as well. */
const SMALL = {
  positive: (word: number) => 1 + (word % 15),
  signed: (word: number) => (1 + (word % 8)) * (word & 8 ? 1 : -1),
  sparse: (word: number) => (word % 3 === 0 ? 0 : ((word >>> 4) % 17) - 8),
  wide: (word: number) => word % 256,
  quiet: (word: number) => (word % 16 === 0 ? (word >>> 4) % 16 : 1),
  binary: (word: number) => word % 2,
  extreme: (word: number) => (word % 5) - 2,
} as const;

export type Style = keyof typeof SMALL;
export const STYLES = Object.keys(SMALL) as readonly Style[];

/** A cell of memory is named by its address. */
export type VariableName = string | number;

export interface Input {
  readonly seed: number;
  readonly style: Style;
  readonly pinned: ReadonlyMap<VariableName, Scalar>;
  /** The values that each origin gets in turn. Unlike a pin, they follow a load when its addresses move. */
  readonly script?: ReadonlyMap<Definition, readonly Scalar[]>;
}

export interface Variable {
  readonly name: VariableName;
  readonly origin: Definition;
  readonly type: Type;
  readonly value: Scalar;
}

export function scriptOf(variables: readonly Variable[]): Map<Definition, Scalar[]> {
  const script = new Map<Definition, Scalar[]>();
  for (const { origin, value } of variables) {
    const values = script.get(origin) ?? [];
    values.push(value);
    script.set(origin, values);
  }
  return script;
}

function noise(bits: number, word: number): Scalar {
  if (bits <= 32) return wrap(bits, word);
  return wrap(bits, (BigInt(mix(word, 1)) << 32n) | BigInt(word));
}

const EXTREME_FLOATS = [0, -0, Infinity, -Infinity, NaN, 1e30, -1e-40];

function sample(type: Type, style: Style, word: number): Scalar {
  const small = SMALL[style](word);
  const rest = word >>> 8;
  if (type.kind === 'float') {
    if (style === 'extreme' && rest % 4 === 0) return round(type.bits, EXTREME_FLOATS[(rest >>> 2) % 7]);
    // Fractions that use every bit show a change in the order of rounding.
    const inexact = style === 'positive' || style === 'signed' || style === 'wide';
    return round(type.bits, inexact ? (small + word / 2 ** 32) / 7 : small);
  }
  if (type.kind !== 'int') return 0;
  if (style === 'wide') return noise(type.bits, word);
  if (style === 'extreme' && rest % 2 === 0) return wrap(type.bits, plus(rangeOf(type.bits, true)[0], small));
  return wrap(type.bits, small);
}

const MOST_VARIABLES = 400;

/** What a function's text says about its inputs. */
export interface Roles {
  /** Whether what comes from here may decide a branch. */
  steers(origin: Definition): boolean;
  /** The unknown callees whose results may decide a branch. */
  readonly steeringCallees: ReadonlySet<string>;
}

/** The world that an input describes, made up as the original asks for it. */
export class SeededWorld implements World {
  /** The parameters, the pointers and whatever steers, in the order in which they were first needed. */
  readonly variables: Variable[] = [];
  readonly pristine: boolean;
  private readonly answers = new Map<string, Datum>();
  private readonly slots = new Map<string, number>();
  private readonly drawn = new Map<Definition, number>();
  private regions = 0;

  constructor(
    private readonly space: AddressSpace,
    private readonly roles: Roles,
    readonly input: Input,
    /** Whether `variables` is to hold every number, whatever it is used for. */
    private readonly keepsAll = false,
  ) {
    this.pristine = input.style === 'quiet' && input.seed % 2 === 0;
  }

  private draw(name: VariableName, origin: Definition, type: Type): Scalar {
    const { seed, style, pinned } = this.input;
    const word = mix(seed + 1, typeof name === 'number' ? name : hashText(name));
    const isParameter = !('opcode' in origin);
    let value: Scalar;
    if (type.kind === 'pointer') {
      const region = this.space.region(this.regions++);
      // Null ends a list, so only a pointer that may be tested is ever null.
      value =
        !isParameter && style !== 'positive' && word % 6 === 0 && this.roles.steers(origin) ? 0 : region;
    } else value = sample(type, style, word);
    value = this.scripted(origin) ?? value;
    const chosen = pinned.get(name);
    // The same cell may be read as another type once a pointer has moved.
    if (chosen !== undefined) value = fitted(type, Number(chosen)) ?? value;
    const matters = isParameter || type.kind === 'pointer' || this.roles.steers(origin);
    if (this.keepsAll || (matters && this.variables.length < MOST_VARIABLES))
      this.variables.push({ name, origin, type, value });
    return value;
  }

  private scripted(origin: Definition): Scalar | undefined {
    const values = this.input.script?.get(origin);
    if (!values) return undefined;
    const position = this.drawn.get(origin) ?? 0;
    this.drawn.set(origin, position + 1);
    return values.at(position);
  }

  private drawWhole(name: string, origin: Definition, whole: Type): Datum {
    let part = 0;
    return datumOf(whole, (type) => this.draw(type === whole ? name : `${name}[${part++}]`, origin, type));
  }

  argument(parameter: Parameter): Datum {
    return this.drawWhole(parameterName(parameter), parameter, parameter.type);
  }

  cell(address: number, { instruction, codec }: Site): Scalar {
    return this.draw(address, instruction, codec.type);
  }

  answer(name: string, call: Instruction, whole: Type): Datum {
    if (whole.kind === 'void') return null;
    if (whole.kind !== 'pointer' && !this.roles.steeringCallees.has(calleeName(call as Call))) {
      let word = mix(this.input.seed, hashText(name));
      return datumOf(whole, (type) => sample(type, 'wide', (word = mix(word, 1))));
    }
    const answer = this.answers.get(name) ?? this.drawWhole(name, call, whole);
    this.answers.set(name, answer);
    return answer;
  }

  stackSlot(name: string, shared: boolean): number {
    const address =
      this.slots.get(name) ??
      (shared ? this.space.region(this.regions++) : this.space.stackSlot(this.slots.size));
    this.slots.set(name, address);
    return address;
  }

  describe(address: number, size: number, before = this.variables.length): string {
    const global = this.space.globalAt(address);
    let nearest = global && {
      name: (): string => `@${global.variable.name}`,
      offset: address - global.start,
    };
    for (const [index, variable] of this.variables.slice(0, global ? 0 : before).entries()) {
      const offset = address - Number(variable.value);
      if (variable.type.kind !== 'pointer' || variable.value === 0) continue;
      if (Math.abs(offset) < Math.abs(nearest?.offset ?? 64 * this.space.reach))
        nearest = { name: () => this.nameOf(index), offset };
    }
    if (!nearest) return `address ${address}`;
    const { name, offset } = nearest;
    return offset % size === 0 ? `${name()}[${offset / size}]` : `byte ${offset} of ${name()}`;
  }

  private nameOf(index: number): string {
    const { name, origin, type } = this.variables[index];
    if (typeof name === 'number') {
      const bits = 'bits' in type ? type.bits : this.space.module.layout.pointerBits;
      return this.describe(name, Math.ceil(bits / 8), index);
    }
    return 'opcode' in origin || !origin.variable ? name : origin.variable;
  }

  /** The input in words: its parameters and what the search pinned. */
  summary(): string {
    const facts = this.variables.flatMap(({ name, origin, type, value }, index) => {
      if (!this.input.pinned.has(name) && ('opcode' in origin || type.kind === 'pointer')) return [];
      if (type.kind !== 'pointer' || value === 0) return `${this.nameOf(index)} = ${datumText(value)}`;
      const neighbour = this.variables.findIndex(
        (other, position) =>
          position !== index &&
          other.type.kind === 'pointer' &&
          Math.abs(Number(other.value) - Number(value)) < this.space.reach,
      );
      if (neighbour < 0) return [];
      const distance = Number(value) - Number(this.variables[neighbour].value);
      return `${this.nameOf(index)} = ${this.nameOf(neighbour)} ${distance < 0 ? '-' : '+'} ${Math.abs(distance)} bytes`;
    });
    const { style, seed, script } = this.input;
    return [...facts.slice(0, 8), `${script ? 'steered ' : ''}${style} data (seed ${seed})`].join(', ');
  }
}

export const parameterName = ({ id }: Parameter): string => `%${id}`;

/** The value of a type that is nearest to a number, wrapping if need be. */
export function fitted(type: Type, value: number): Scalar | undefined {
  if (type.kind === 'float') return round(type.bits, value);
  if (!Number.isSafeInteger(Math.round(value))) return undefined;
  return type.kind === 'int' ? wrap(type.bits, Math.round(value) + 0) : Math.round(value) + 0;
}
