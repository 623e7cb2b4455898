/** Turns specifiers and declarators into types. */
import type { Span } from '../../../diagnostics';
import { LIMITS } from '../../../limits';
import type { Typed, Variable } from '../checked';
import { Unsupported, pastLimit, tooDeep, typeError } from '../refusals';
import type {
  BaseType,
  Declaration,
  Declarator,
  Derivation,
  Expression,
  Specifiers,
  TypeName,
} from '../syntax';
import {
  BOOL,
  type CType,
  C_DOUBLE,
  C_FLOAT,
  C_VOID,
  type FunctionType,
  INT,
  LONG,
  type Member,
  type Struct,
  bytesOf,
  hasVariableSize,
  integer,
  irType,
  pointerTo,
  qualified,
  spell,
} from '../types';
import { constant } from './constants';
import { assignment, convert, objectOf, requireComplete } from './operators';
import type { Scopes } from './scopes';

const LARGEST_OBJECT = 2 ** 40;
const MOST_PARTS = 10_000;

const NOT_INTEGERS = new Map([
  ['void', C_VOID],
  ['_Bool', BOOL],
  ['float', C_FLOAT],
  ['double', C_DOUBLE],
]);

function basicType(words: readonly string[], span: Span): CType {
  if (words.includes('long') && words.includes('double')) throw new Unsupported('long double', span);
  const sizes = words.filter((word) => !word.endsWith('signed'));
  const name =
    sizes
      .toSorted()
      .join(' ')
      .replace(/^int (?=long|short)/, '') || 'int';
  const isInteger =
    name === 'char' || name === 'short' || name === 'int' || name === 'long' || name === 'long long';
  if (isInteger && words.length <= sizes.length + 1) return integer(name, !words.includes('unsigned'));
  return NOT_INTEGERS.get(words.join(' ')) ?? typeError(`"${words.join(' ')}" is not a type.`, span);
}

/** Typedefs can build a type that is far deeper than any one declaration. */
function depthOf(type: CType): number {
  if (type.kind === 'pointer') return 1 + (type.to.kind === 'struct' ? 0 : depthOf(type.to));
  if (type.kind === 'array') return 1 + depthOf(type.element);
  return (type.kind === 'struct' && type.struct.body?.depth) || 0;
}

const partsOf = (type: CType): number =>
  type.kind === 'array' ? partsOf(type.element) : (type.kind === 'struct' && type.struct.body?.parts) || 1;

interface Expressions {
  object(expression: Expression): Typed;
  value(expression: Expression): Typed;
  integerConstant(expression: Expression): bigint;
}

export class TypeResolver {
  /** Assignments that work out the lengths of variable-length arrays. */
  private lengths: Typed[] = [];

  constructor(
    private readonly scopes: Scopes,
    private readonly expressions: Expressions,
  ) {}

  /** What `resolve` gives, and what must run before the types that it met can be used. */
  withLengths<T>(resolve: () => T): [T, Typed[]] {
    const [outer, lengths] = [this.lengths, (this.lengths = [])];
    const result = resolve();
    this.lengths = outer;
    return [result, lengths];
  }

  typeName({ specifiers, declarator }: TypeName): CType {
    return this.derive(this.base(specifiers), declarator);
  }

  typeOf(subject: Expression | TypeName): CType {
    return subject.kind === 'type' ? this.typeName(subject) : this.expressions.object(subject).type;
  }

  /** `alias` names a struct that has no tag. */
  base({ base, qualifiers, span }: Specifiers, alias?: string): CType {
    return qualified(this.unqualifiedBase(base, span, alias), qualifiers);
  }

  private unqualifiedBase(base: BaseType, span: Span, alias?: string): CType {
    switch (base.kind) {
      case 'basic':
        return basicType(base.words, span);
      case 'typedef': {
        const meaning = this.scopes.find(base.name);
        if (meaning?.kind === 'refused') throw meaning.refusal;
        return meaning?.kind === 'type'
          ? meaning.type
          : typeError(`"${base.name}" is not a type here.`, span);
      }
      case 'typeof':
        return this.typeOf(base.subject);
      case 'enum':
        return this.enumeration(base, span);
      case 'unsupported':
        throw new Unsupported(base.what, span);
      default:
        return this.structure(base, span, alias);
    }
  }

  private enumeration({ tag, enumerators }: BaseType & { kind: 'enum' }, span: Span): CType {
    if (!enumerators) {
      const meaning = this.scopes.find(`tag ${tag}`);
      return meaning?.kind === 'type' ? meaning.type : typeError(`enum ${tag} is not defined.`, span);
    }
    let [value, signed] = [-1n, false];
    for (const enumerator of enumerators) {
      value = enumerator.value ? this.expressions.integerConstant(enumerator.value) : value + 1n;
      if (value < -(2n ** 31n) || value >= 2n ** 32n)
        throw new Unsupported('An enumeration wider than int', enumerator.span);
      signed ||= value < 0n;
      this.scopes.introduce(
        enumerator.name,
        constant(value < 2n ** 31n ? INT : integer('int', false), value, enumerator.span),
      );
    }
    const type = integer('int', signed);
    if (tag !== undefined) this.scopes.bind(`tag ${tag}`, { kind: 'type', type });
    return type;
  }

  private structure(
    { kind, tag, members, packed }: BaseType & { kind: 'struct' | 'union' },
    span: Span,
    alias?: string,
  ): CType {
    const known = members ? this.scopes.findHere(`tag ${tag}`) : this.scopes.find(`tag ${tag}`);
    const type: CType =
      tag !== undefined && known?.kind === 'type'
        ? known.type
        : { kind: 'struct', struct: { tag: tag ?? alias } };
    if (type.kind !== 'struct') typeError(`"${tag}" is an enum, not a ${kind}.`, span);
    if (tag !== undefined && !known) this.scopes.bind(`tag ${tag}`, { kind: 'type', type });
    if (!members) return type;
    try {
      if (kind === 'union' || packed) throw new Unsupported(packed ? 'A packed struct' : 'A union', span);
      this.define(
        type.struct,
        members.flatMap((declaration) => this.members(declaration)),
        span,
      );
    } catch (error) {
      // A pointer to it is still of use.
      if (!(error instanceof Unsupported)) throw error;
      type.struct.refusal = error;
    }
    return type;
  }

  private members({ specifiers, declarators, span }: Declaration): Member[] {
    const base = this.base(specifiers);
    if (declarators.length === 0 && base.kind === 'struct')
      throw base.struct.refusal ?? new Unsupported('A member without a name', span);
    return declarators.map((declarator) => {
      if (declarator.bitField) throw new Unsupported('A bit-field', declarator.span);
      const written = this.derive(base, declarator);
      const type = written.kind === 'array' ? { ...written, length: written.length ?? 0 } : written;
      requireComplete(type, declarator.span);
      if (hasVariableSize(type)) typeError('The length of a member must be a constant.', declarator.span);
      return { name: declarator.name ?? '', type };
    });
  }

  private define(struct: Struct, members: readonly Member[], span: Span): void {
    if (struct.body) typeError(`struct ${struct.tag} is already defined.`, span);
    const fieldNames = members.map(({ name }) => name);
    if (new Set(fieldNames).size < members.length)
      typeError('Two members of this struct have the same name.', span);
    const depth = members.reduce((deepest, { type }) => Math.max(deepest, 1 + depthOf(type)), 1);
    const parts = members.reduce((sum, { type }) => sum + partsOf(type), 1);
    if (depth > LIMITS.nesting) tooDeep(span);
    if (parts > MOST_PARTS) pastLimit(`This struct has more than ${MOST_PARTS} members in all`, span);
    const name = this.scopes.madeUpNames.fresh(`struct.${struct.tag ?? 'anon'}`);
    const ir = {
      kind: 'struct',
      name,
      fields: members.map(({ type }) => irType(type)),
      fieldNames,
      packed: false,
    } as const;
    struct.body = { members, ir, depth, parts };
    this.scopes.structs.push(ir);
  }

  derive(base: CType, { derivations, span }: Declarator): CType {
    let type = base;
    for (const derivation of derivations) {
      if (derivation.kind === 'pointer') type = qualified(pointerTo(type), derivation.qualifiers);
      else if (derivation.kind === 'array') type = this.array(type, derivation.length, span);
      else {
        const result = type;
        [{ type }] = this.withLengths(() =>
          this.scopes.inside(() => this.signature(result, derivation, span)),
        );
      }
      if (depthOf(type) > LIMITS.nesting) tooDeep(span);
    }
    return type;
  }

  array(element: CType, written: Expression | number | undefined, span: Span): CType {
    if (element.kind === 'array' && element.length === undefined)
      typeError(
        'Only the first dimension of an array may be left empty: the others say how long a row is.',
        span,
      );
    requireComplete(element, span);
    const length = typeof written === 'object' ? this.length(written) : written;
    if (typeof length === 'number' && length * Math.max(1, bytesOf(element)) > LARGEST_OBJECT)
      pastLimit(`This array takes more than ${LARGEST_OBJECT / 2 ** 40} TB`, span);
    return { kind: 'array', element, length };
  }

  private length(written: Expression): number | Variable {
    const { span } = written;
    const length = this.expressions.value(written);
    if (length.type.kind !== 'integer')
      typeError(`The length of an array must be an integer, not ${spell(length.type)}.`, span);
    if (length.kind === 'constant')
      return length.value < 0
        ? typeError('The length of an array cannot be negative.', span)
        : Number(length.value);
    const variable = { name: '.length', type: LONG, global: false, span };
    this.lengths.push(assignment(objectOf(variable, span), convert(length, LONG), span));
    return variable;
  }

  /** Declares the parameters in the current scope, where the lengths of later ones can use them. */
  signature(
    result: CType,
    written: Derivation & { kind: 'function' },
    place: Span,
  ): { type: FunctionType; parameters: Variable[] } {
    if (result.kind === 'array' || result.kind === 'function')
      typeError(`A function cannot return a whole ${result.kind}.`, place);
    const parameters = written.parameters.map((parameter) => {
      const { name, span } = parameter.declarator;
      const variable = { name: name ?? '.unnamed', type: this.parameterType(parameter), global: false, span };
      if (name !== undefined) this.scopes.introduce(name, objectOf(variable, span));
      return variable;
    });
    return {
      type: {
        kind: 'function',
        result,
        parameters: parameters.map(({ type }) => type),
        variadic: written.variadic,
      },
      parameters,
    };
  }

  private parameterType(parameter: TypeName): CType {
    const { derivations, span } = parameter.declarator;
    const [type, outermost] = [this.typeName(parameter), derivations.at(-1)];
    if (type.kind === 'void') typeError('A parameter cannot be void.', span);
    if (type.kind !== 'array') return type.kind === 'function' ? pointerTo(type) : type;
    return qualified(pointerTo(type.element), outermost?.kind === 'array' ? outermost.qualifiers : {});
  }
}
