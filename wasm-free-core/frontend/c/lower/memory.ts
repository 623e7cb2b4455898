/** Loads and stores. A struct is moved one scalar at a time, so that its members can become SSA values. */
import type { Span } from '../../../diagnostics';
import { intrinsicCallee } from '../../../ir/intrinsics';
import { I1, I32, I64, I8, POINTER, VOID } from '../../../ir/types';
import { type Value, intConstant, poison } from '../../../ir/values';
import { type CType, alignOf, bytesOf, irType, isScalar, membersOf, partCount, partOf } from '../types';
import type { Emitter } from './emitter';
import { scalarConstant } from './globals';
import type { Metadata } from './metadata';

/** An object in memory. */
export interface Place {
  readonly address: Value;
  readonly type: CType;
  /** What the instructions that touch it are named after. */
  readonly name: string;
  readonly span: Span;
  readonly within?: { readonly owner: CType; readonly index: number };
}

/** A larger object is moved as a whole. */
const MOST_PARTS = 128;

/** The path to each scalar in the type; absent if there are too many. */
function scalarPaths(type: CType): number[][] | undefined {
  const paths: number[][] = [];
  let parts = 0;
  const visit = (whole: CType, path: number[]): void => {
    if (isScalar(whole)) paths.push(path);
    for (let index = 0; index < partCount(whole) && ++parts <= MOST_PARTS; index++)
      visit(partOf(whole, index), [...path, index]);
  };
  visit(type, []);
  return parts > MOST_PARTS ? undefined : paths;
}

export class Memory {
  constructor(
    private readonly emitter: Emitter,
    private readonly metadata: Metadata,
  ) {}

  slot(name: string, type: CType, span: Span): Place {
    return { address: this.emitter.slot(name, type, span), type, name, span };
  }

  part({ address: base, type: owner, name: whole }: Place, index: number, span: Span): Place {
    const [name, width] = owner.kind === 'struct' ? [membersOf(owner)[index].name, I32] : [whole, I64];
    const operands = [base, intConstant(width, 0), intConstant(width, index)];
    const address = this.emitter.emit(`${name}.ptr`, span, {
      opcode: 'getelementptr',
      flags: ['inbounds'],
      type: POINTER,
      elementType: irType(owner),
      operands,
    });
    return { address, type: partOf(owner, index), name, span, within: { owner, index } };
  }

  private at(place: Place, path: readonly number[]): Place {
    return path.reduce((whole, index) => this.part(whole, index, place.span), place);
  }

  private access({ type, within }: Place): {
    flags: string[];
    align: number;
    metadata?: Record<string, string>;
  } {
    const metadata = isScalar(type)
      ? { tbaa: this.metadata.accessTag(type, within?.owner, within?.index) }
      : undefined;
    return { flags: type.volatile ? ['volatile'] : [], align: alignOf(type), metadata };
  }

  load(place: Place): Value {
    const { address, type, name, span } = place;
    const paths = isScalar(type) ? undefined : scalarPaths(type);
    if (!paths)
      return this.emitter.emit(`${name}.load`, span, {
        opcode: 'load',
        type: irType(type),
        operands: [address],
        ...this.access(place),
      });
    return paths.reduce<Value>(
      (whole, indices) =>
        this.emitter.emit(`${name}.value`, span, {
          opcode: 'insertvalue',
          type: whole.type,
          operands: [whole, this.load(this.at(place, indices))],
          indices,
        }),
      poison(irType(type)),
    );
  }

  store(place: Place, value: Value): void {
    const { address, type, name, span } = place;
    const paths = isScalar(type) ? undefined : scalarPaths(type);
    if (!paths)
      this.emitter.emit(`${name}.store`, span, {
        opcode: 'store',
        type: VOID,
        operands: [value, address],
        ...this.access(place),
      });
    for (const indices of paths ?? []) {
      const part = this.at(place, indices);
      this.store(
        part,
        this.emitter.emit(`${name}.${part.name}`, span, {
          opcode: 'extractvalue',
          type: irType(part.type),
          operands: [value],
          indices,
        }),
      );
    }
  }

  copy(to: Place, from: Place): void {
    const paths = scalarPaths(to.type);
    if (!paths) this.wholeObject(intrinsicCallee('memmove', POINTER, POINTER, I64), to, from.address);
    for (const path of paths ?? []) {
      const value = this.load(this.at(from, path));
      this.store(this.at(to, path), value);
    }
  }

  clear(place: Place): void {
    const paths = scalarPaths(place.type);
    if (!paths) this.wholeObject(intrinsicCallee('memset', POINTER, I64), place, intConstant(I8, 0));
    for (const path of paths ?? []) {
      const part = this.at(place, path);
      this.store(part, scalarConstant(part.type, 0));
    }
  }

  private wholeObject(callee: string, { address, type, name, span }: Place, source: Value): void {
    const operands = [address, source, intConstant(I64, bytesOf(type)), intConstant(I1, 0)];
    this.emitter.emit(`${name}.fill`, span, { opcode: 'call', callee, type: VOID, operands, effects: 'any' });
  }
}
