// Values as bits and as bytes.
import { type DataLayout, accessSizeOf, bitsOf, fieldOffset, sizeOf } from '../ir/layout';
import { type Type, laneType } from '../ir/types';
import { type Datum, type Scalar, elementAt, listOf } from './data';
import { floatFromBits, floatToBits } from './floats';
import { narrow, wrap } from './integers';

const toBits = (layout: DataLayout, type: Type, value: Scalar): bigint =>
  type.kind === 'float' ? floatToBits(type.bits, value) : BigInt.asUintN(bitsOf(layout, type), BigInt(value));

function fromBits(layout: DataLayout, type: Type, pattern: bigint): Scalar {
  const bits = bitsOf(layout, type);
  if (type.kind === 'float') return floatFromBits(type.bits, BigInt.asUintN(bits, pattern));
  return narrow(BigInt.asIntN(bits, pattern));
}

/** Where each lane lies among the bits of the whole. */
function laneShifts(layout: DataLayout, type: Type): bigint[] {
  const lanes = type.kind === 'vector' ? type.lanes : 1;
  const width = bitsOf(layout, laneType(type));
  return listOf(lanes, (lane) => BigInt(width * (layout.bigEndian ? lanes - 1 - lane : lane)));
}

/** A lane of the result is poison if any of its bits comes from poison. */
export function bitcast(layout: DataLayout, from: Type, to: Type): (value: Datum) => Datum {
  const [source, target] = [laneType(from), laneType(to)];
  const [sourceShifts, targetShifts] = [laneShifts(layout, from), laneShifts(layout, to)];
  const [sourceMask, targetMask] = [source, target].map((type) => (1n << BigInt(bitsOf(layout, type))) - 1n);
  return (value) => {
    let [pattern, poisoned] = [0n, 0n];
    for (const [index, shift] of sourceShifts.entries()) {
      const lane = elementAt(value, index) as Scalar | null;
      if (lane === null) poisoned |= sourceMask << shift;
      else pattern |= toBits(layout, source, lane) << shift;
    }
    const lanes = targetShifts.map((shift) =>
      (poisoned >> shift) & targetMask ? null : fromBits(layout, target, pattern >> shift),
    );
    return to.kind === 'vector' ? lanes : lanes[0];
  };
}

/** Turns a number or a pointer into `bytes`, and back. */
export interface Codec {
  readonly type: Type;
  readonly bytes: Uint8Array;
  encode(value: Scalar): void;
  decode(): Scalar;
}

export function codecFor(layout: DataLayout, type: Type): Codec {
  const [size, bits] = [accessSizeOf(layout, type), bitsOf(layout, type)];
  const bytes = new Uint8Array(size);
  const view = new DataView(bytes.buffer);
  const little = !layout.bigEndian;
  const place = (significance: number): number => (little ? significance : size - 1 - significance);
  const encode = (value: Scalar): void => {
    let pattern = toBits(layout, type, value);
    for (let index = 0; index < size; index++, pattern >>= 8n) bytes[place(index)] = Number(pattern & 255n);
  };
  const decode = (): Scalar => {
    let pattern = 0n;
    for (let index = size - 1; index >= 0; index--) pattern = (pattern << 8n) | BigInt(bytes[place(index)]);
    return fromBits(layout, type, pattern);
  };

  // Those two serve every type. The rest is the same without bigints, for the common ones.
  if (type.kind === 'float') {
    if (bits === 16) return { type, bytes, encode, decode };
    return {
      type,
      bytes,
      encode(value) {
        if (typeof value === 'bigint' || Number.isNaN(value)) encode(value);
        else if (bits === 32) view.setFloat32(0, value, little);
        else view.setFloat64(0, value, little);
      },
      decode() {
        const value = bits === 32 ? view.getFloat32(0, little) : view.getFloat64(0, little);
        return Number.isNaN(value) ? decode() : value;
      },
    };
  }
  if (bits !== 8 * size) return { type, bytes, encode, decode };
  return {
    type,
    bytes,
    encode(value) {
      if (typeof value === 'bigint') return encode(value);
      for (let index = 0; index < size; index++, value = Math.floor(value / 256)) bytes[place(index)] = value;
    },
    decode() {
      let value = Number(wrap(8, bytes[place(size - 1)]));
      for (let index = size - 2; index >= 0; index--) value = value * 256 + bytes[place(index)];
      return Number.isSafeInteger(value) ? value : decode();
    },
  };
}

/** The bytes from the start of a vector, an array or a struct to one of its elements. */
export function elementOffset(layout: DataLayout, type: Type, index: number): number {
  if (type.kind === 'struct') return fieldOffset(layout, type, index);
  return (
    index * (type.kind === 'array' ? sizeOf(layout, type.element) : accessSizeOf(layout, laneType(type)))
  );
}
