// Loads, stores and the intrinsics that use memory, each broken down into accesses to single numbers.
import type { Instruction } from '../ir/instructions';
import { bitsOf } from '../ir/layout';
import { I8, type Type, intType, laneType } from '../ir/types';
import { type Datum, Halt, type Operation, type Scalar, elementAt, elementTypes, listOf } from './data';
import { bitcast, codecFor, elementOffset } from './encoding';
import { plus } from './integers';
import type { Runtime } from './runtime';

type Reader = (pointer: Datum) => Datum;
type Writer = (value: Datum, pointer: Datum) => Datum;

const beyond = (pointer: Datum, offset: number): Datum =>
  pointer === null ? null : plus(pointer as Scalar, offset);

/** A vector whose lanes are not whole bytes lies in memory as one integer. */
const packedForm = ({ layout }: Runtime, type: Type): Type | undefined =>
  type.kind === 'vector' && bitsOf(layout, type.element) % 8 !== 0
    ? intType(bitsOf(layout, type))
    : undefined;

/** An accessor for each element and where it lies. Elements of one type share theirs. */
function elementsOf<T>(runtime: Runtime, type: Type, accessor: (type: Type) => T) {
  const made = new Map<Type, T>();
  return elementTypes(type)?.map((element, index) => {
    const access = made.get(element) ?? accessor(element);
    made.set(element, access);
    return { access, offset: elementOffset(runtime.layout, type, index) };
  });
}

export function reader(runtime: Runtime, instruction: Instruction, type: Type): Reader {
  const { layout, memory } = runtime;
  const packed = packedForm(runtime, type);
  if (packed) {
    const [read, unpack] = [reader(runtime, instruction, packed), bitcast(layout, packed, type)];
    return (pointer) => unpack(read(pointer));
  }
  const elements = elementsOf(runtime, type, (element) => reader(runtime, instruction, element));
  if (elements) return (pointer) => elements.map(({ access, offset }) => access(beyond(pointer, offset)));
  const site = memory.site(instruction, codecFor(layout, type), false);
  return (pointer) => memory.load(pointer, site);
}

export function writer(runtime: Runtime, instruction: Instruction, type: Type): Writer {
  const { layout, memory } = runtime;
  const packed = packedForm(runtime, type);
  if (packed) {
    const [write, pack] = [writer(runtime, instruction, packed), bitcast(layout, type, packed)];
    return (value, pointer) => write(pack(value), pointer);
  }
  const elements = elementsOf(runtime, type, (element) => writer(runtime, instruction, element));
  if (elements)
    return (value, pointer) =>
      elements.map(({ access, offset }, index) => access(elementAt(value, index), beyond(pointer, offset)));
  const site = memory.site(instruction, codecFor(layout, type), true);
  return (value, pointer) => {
    memory.store(pointer, value, site);
    return null;
  };
}

function masked(runtime: Runtime, name: string, call: Instruction): Operation | undefined {
  const loads = name === 'load' || name === 'gather';
  const type = loads ? call.type : call.operands[0].type;
  if (type.kind !== 'vector') return undefined;
  const stride = name === 'load' || name === 'store' ? elementOffset(runtime.layout, type, 1) : 0;
  const address = (pointers: Datum, lane: number): Datum => beyond(elementAt(pointers, lane), lane * stride);
  const isActive = (mask: Datum, lane: number): boolean => {
    if (elementAt(mask, lane) === null && call.metadata?.speculative === undefined)
      throw new Halt('uses-poison', 'guards an access with poison');
    return elementAt(mask, lane) !== 0;
  };
  if (loads) {
    const read = reader(runtime, call, laneType(type));
    return (pointers, mask, otherwise) =>
      listOf(type.lanes, (lane) =>
        isActive(mask, lane) ? read(address(pointers, lane)) : elementAt(otherwise, lane),
      );
  }
  const write = writer(runtime, call, laneType(type));
  return (values, pointers, mask) =>
    listOf(type.lanes, (lane) =>
      isActive(mask, lane) ? write(elementAt(values, lane), address(pointers, lane)) : null,
    );
}

function bulk(runtime: Runtime, call: Instruction, copies: boolean): Operation {
  const [read, write] = [reader(runtime, call, I8), writer(runtime, call, I8)];
  return (target, source, length) => {
    if (length === null) throw new Halt('uses-poison', 'uses poison as a length');
    const count = Number(length) < 0 ? Infinity : Number(length);
    runtime.spend(count);
    const bytes = listOf(count, (index) => (copies ? read(beyond(source, index)) : source));
    bytes.forEach((byte, index) => write(byte, beyond(target, index)));
    return null;
  };
}

export function memoryIntrinsic(runtime: Runtime, name: string, call: Instruction): Operation | undefined {
  if (/^masked\.(load|store|gather|scatter)$/.test(name))
    return masked(runtime, name.slice('masked.'.length), call);
  return /^mem(set|cpy|move)(\.inline)?$/.test(name)
    ? bulk(runtime, call, !name.startsWith('memset'))
    : undefined;
}
