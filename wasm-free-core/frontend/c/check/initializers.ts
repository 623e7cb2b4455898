/** Works out which part of an object each item of an initialiser is for, with braces left out and designators. */
import type { Span } from '../../../diagnostics';
import type { InitialValue, Typed } from '../checked';
import { typeError } from '../refusals';
import type { Expression, Initializer, InitializerList } from '../syntax';
import {
  CHAR,
  type CType,
  C_VOID,
  compatible,
  hasVariableSize,
  isScalar,
  membersOf,
  partCount,
  partOf,
  spell,
} from '../types';
import { bytesIn, constant } from './constants';
import { assignment, convertImplicitly, partAt, requireComplete } from './operators';

interface Expressions {
  value(expression: Expression): Typed;
  integerConstant(expression: Expression): bigint;
}

/** An array or a struct that is being filled, and the part that is next. */
interface Level {
  readonly type: CType;
  index: number;
}

const capacityOf = (type: CType): number =>
  type.kind === 'array' && type.length === undefined ? Infinity : partCount(type);

const isText = (type: CType, item: Initializer | undefined): item is Expression & { kind: 'string' } =>
  item?.kind === 'string' &&
  type.kind === 'array' &&
  type.element.kind === 'integer' &&
  type.element.name === CHAR.name;

class InitializerReader {
  readonly values: InitialValue[] = [];
  /** How many elements the outermost array was given. */
  length = 0;

  constructor(private readonly expressions: Expressions) {}

  read(type: CType, path: readonly number[], initializer: Initializer): void {
    const only =
      initializer.kind === 'list' && initializer.items.length === 1
        ? initializer.items[0].value
        : initializer;
    if (isText(type, only)) this.text(type, path, only.parts.flatMap(bytesIn), only.span);
    else if (initializer.kind !== 'list') this.single(type, path, this.expressions.value(initializer));
    else if (!isScalar(type)) this.list(type, path, initializer);
    else if (initializer.items.length === 0) this.single(type, path, constant(type, 0, initializer.span));
    else if (only !== initializer) this.read(type, path, only);
    else typeError(`Only one value fits in ${spell(type)}.`, initializer.span);
  }

  private single(type: CType, path: readonly number[], value: Typed): void {
    if (type.kind === 'array') typeError('An array is initialised by a list in braces.', value.span);
    this.values.push({ path, value: convertImplicitly(value, type) });
  }

  private text(type: CType, path: readonly number[], bytes: readonly number[], span: Span): void {
    if (bytes.length > capacityOf(type)) typeError(`This string is too long for ${spell(type)}.`, span);
    if (path.length === 0) this.length = bytes.length + 1;
    for (const [index, byte] of bytes.entries())
      this.values.push({ path: [...path, index], value: constant(partOf(type, 0), byte, span) });
  }

  private list(type: CType, path: readonly number[], { items }: InitializerList): void {
    let levels: Level[] = [{ type, index: 0 }];
    for (const { designators, value: item } of items) {
      if (designators.length > 0) levels = this.designated(type, designators, item.span);
      const value = item.kind === 'list' || item.kind === 'string' ? undefined : this.expressions.value(item);
      const takes = (part: CType): boolean =>
        isScalar(part) ||
        item.kind === 'list' ||
        isText(part, item) ||
        (value !== undefined && compatible(part, value.type));
      const part = this.nextPart(levels, takes, item.span);
      const place = [...path, ...levels.map(({ index }) => index)];
      if (value) this.single(part, place, value);
      else this.read(part, place, item);
      if (path.length === 0) this.length = Math.max(this.length, levels[0].index + 1);
      levels[levels.length - 1].index++;
    }
  }

  /** Leaves the levels that are full, and enters those whose braces were left out. */
  private nextPart(levels: Level[], takes: (part: CType) => boolean, span: Span): CType {
    for (;;) {
      const { type, index } = levels[levels.length - 1];
      if (index < capacityOf(type)) {
        const part = partOf(type, index);
        if (takes(part)) return part;
        levels.push({ type: part, index: 0 });
      } else if (levels.length === 1 || index === 0)
        typeError(`There are more values here than ${spell(type)} holds.`, span);
      else {
        levels.pop();
        levels[levels.length - 1].index++;
      }
    }
  }

  private designated(whole: CType, designators: readonly (string | Expression)[], span: Span): Level[] {
    let type = whole;
    return designators.map((designator) => {
      const named = typeof designator === 'string';
      const index = named
        ? membersOf(type).findIndex(({ name }) => name === designator)
        : Number(this.expressions.integerConstant(designator));
      if (index < 0 || index >= capacityOf(type) || named === (type.kind === 'array'))
        typeError(`${spell(type)} has no ${named ? `member "${designator}"` : `element ${index}`}.`, span);
      const level = { type, index };
      type = partOf(type, index);
      return level;
    });
  }
}

/** `length` is that of an array declared with `[]`. */
export function readInitializer(
  type: CType,
  initializer: Initializer,
  expressions: Expressions,
): { values: InitialValue[]; length: number } {
  if (type.kind !== 'array') requireComplete(type, initializer.span);
  else if (hasVariableSize(type))
    typeError('An array whose length is not a constant cannot have an initialiser.', initializer.span);
  const reader = new InitializerReader(expressions);
  reader.read(type, [], initializer);
  return reader;
}

/** The steps that initialise a local object. */
export function initialize(target: Typed, values: readonly InitialValue[]): Typed[] {
  const { span } = target;
  if (values.at(0)?.path.length === 0) return [assignment(target, values[0].value, span)];
  const stores = values.map(({ path, value }) =>
    assignment(
      path.reduce((whole, index) => partAt(whole, index, value.span), target),
      value,
      value.span,
    ),
  );
  return [{ kind: 'clear', target, type: C_VOID, span }, ...stores];
}
