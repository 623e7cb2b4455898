/** Specifiers, declarators and initialisers. */
import { LIMITS } from '../../../limits';
import { Unsupported, syntaxError, tooDeep } from '../refusals';
import type {
  BaseType,
  Declaration,
  Declarator,
  Derivation,
  Enumerator,
  Expression,
  Initializer,
  InitializerList,
  Qualifiers,
  Specifiers,
  TypeName,
} from '../syntax';
import type { Cursor } from './cursor';

const BASIC = /^(void|char|short|int|long|float|double|signed|unsigned|_Bool)$/;
const QUALIFIER = /^(const|volatile|restrict)$/;
const STORAGE = /^(typedef|static|extern)$/;
const MEANINGLESS = /^(auto|register|inline|_Noreturn|__forceinline)$/;
const OPENS_TYPE = /^(struct|union|enum|typeof)$/;
const VECTOR_ATTRIBUTE = /^((ext_|neon_)?vector_(size|type)|mode)$/;

/** Each counts only where the program has not declared the name itself. */
const OUTSIDE_SUBSET: readonly (readonly [RegExp, string])[] = [
  [/^(_Complex|__complex__|complex)$/, 'A complex type'],
  [/^(_Atomic|atomic_(u?int|u?long|bool|flag|size_t))$/, 'An atomic type'],
  [/^(_Thread_local|__thread|thread_local)$/, 'A thread-local variable'],
  [/^(__u?int128(_t)?|_BitInt|u?int40_t)$/, 'An integer of this width'],
  [/^(_Float\d+|__fp16|__bf16|b?float16_t|__float128)$/, 'A floating type of this width'],
  [/^(__m\d+[id]?|(u?int|float)\d+x\d+(x\d)?_t|HVX_Vector\w*)$/, 'A vector type'],
];

interface Expressions {
  assignment(): Expression;
  conditional(): Expression;
}

export class DeclarationParser {
  constructor(
    private readonly cursor: Cursor,
    private readonly expressions: Expressions,
  ) {}

  startsType(ahead = 0): boolean {
    const { kind, text } = this.cursor.peek(ahead);
    if (kind !== 'name') return false;
    return (
      this.cursor.isTypedef(text) ??
      ([BASIC, QUALIFIER, STORAGE, MEANINGLESS, OPENS_TYPE].some((words) => words.test(text)) ||
        this.outsideSubset(ahead) !== undefined)
    );
  }

  /** Also where the type is a name that nothing declares, so that the error can say so. */
  startsDeclaration(): boolean {
    const { cursor } = this;
    if (this.startsType() || this.isDecoration()) return true;
    if (!cursor.isName() || cursor.isTypedef(cursor.peek().text) !== undefined) return false;
    return cursor.is('*', 1) ? cursor.isName(2) && /^[=;,(]$/.test(cursor.peek(3).text) : cursor.isName(1);
  }

  /** A name in capitals before a type, as in `DSP_API void f()`, is a header's macro for some attribute. */
  private isDecoration(): boolean {
    const { text } = this.cursor.peek();
    return /^[A-Z_][A-Z\d_]+$/.test(text) && this.cursor.isTypedef(text) === undefined && this.startsType(1);
  }

  private outsideSubset(ahead = 0): string | undefined {
    const { cursor } = this;
    const { text } = cursor.peek(ahead);
    if (cursor.isTypedef(text) !== undefined) return undefined;
    if (text === 'complex' && !cursor.is('*', ahead + 1) && cursor.peek(ahead + 1).kind !== 'name')
      return undefined;
    return OUTSIDE_SUBSET.find(([names]) => names.test(text))?.[1];
  }

  specifiers(): Specifiers {
    const { cursor } = this;
    const start = cursor.peek().span;
    const words: string[] = [];
    let qualifiers: Qualifiers = {};
    let [base, storage, what]: [BaseType?, Specifiers['storage']?, string?] = [];
    for (;;) {
      const { text } = cursor.peek();
      const isFirstType = !base && words.length === 0;
      const outside = this.outsideSubset();
      if (QUALIFIER.test(text)) qualifiers = { ...qualifiers, ...this.qualifiers() };
      else if (STORAGE.test(text)) storage = cursor.take().text as Specifiers['storage'];
      else if (MEANINGLESS.test(text) || this.isDecoration()) cursor.take();
      else if (BASIC.test(text) && !base) words.push(cursor.take().text);
      else if (outside) {
        what = outside;
        cursor.take();
        if (cursor.is('(') && /^_(Atomic|BitInt)$/.test(text)) cursor.skipParentheses();
      } else if (isFirstType && this.startsType()) base = cursor.nested(() => this.namedType());
      else break;
    }
    if (what) base = { kind: 'unsupported', what };
    if (!base && words.length === 0) this.missingType();
    return { base: base ?? { kind: 'basic', words }, qualifiers, storage, span: cursor.since(start) };
  }

  private missingType(): never {
    const { text, span } = this.cursor.peek();
    if (!this.cursor.isName()) this.cursor.expected('a type');
    return syntaxError(
      `"${text}" is not a known type. Headers are not read, so if one defines it, paste its typedef here.`,
      span,
    );
  }

  private qualifiers(): Qualifiers {
    let qualifiers: Qualifiers = {};
    while (QUALIFIER.test(this.cursor.peek().text))
      qualifiers = { ...qualifiers, [this.cursor.take().text]: true };
    return qualifiers;
  }

  private namedType(): BaseType {
    const { cursor } = this;
    const { position } = cursor;
    const { text: kind } = cursor.take();
    if (kind === 'typeof') {
      cursor.expect('(');
      const subject = this.startsType() ? this.typeName() : this.expressions.assignment();
      cursor.expect(')');
      return { kind, subject };
    }
    if (kind !== 'struct' && kind !== 'union' && kind !== 'enum') return { kind: 'typedef', name: kind };
    const tag = cursor.is('{') ? undefined : cursor.name(`a name or "{" after "${kind}"`).text;
    if (!cursor.accept('{')) return { kind, tag };
    if (kind === 'enum') return { kind, tag, enumerators: this.listUntilBrace(() => this.enumerator()) };
    const members: Declaration[] = [];
    while (!cursor.accept('}')) members.push(this.declaration(this.specifiers(), undefined, true));
    return { kind, tag, members, packed: cursor.hasAttributeSince(position, /^packed$/) };
  }

  private enumerator(): Enumerator {
    const { text: name, span } = this.cursor.name('the name of a constant');
    this.cursor.declare(name, false);
    return { name, span, value: this.cursor.accept('=') ? this.expressions.conditional() : undefined };
  }

  private listUntilBrace<T>(item: () => T): T[] {
    const items: T[] = [];
    while (!this.cursor.accept('}')) {
      items.push(item());
      if (!this.cursor.is('}')) this.cursor.expect(',', 'or "}"');
    }
    return items;
  }

  typeName(): TypeName {
    return { kind: 'type', specifiers: this.specifiers(), declarator: this.declarator() };
  }

  /** With or without a name. */
  declarator(): Declarator {
    const { cursor } = this;
    const pointers: Derivation[] = [];
    while (cursor.accept('*')) pointers.push({ kind: 'pointer', qualifiers: this.qualifiers() });
    const { span } = cursor.peek();
    if (cursor.is('&')) throw new Unsupported('A C++ reference', span, 'cpp');
    let inner: Declarator = { derivations: [], span };
    if (cursor.isName()) inner = { ...inner, name: cursor.take().text };
    else if (cursor.is('(') && !cursor.is(')', 1) && !this.startsType(1)) {
      cursor.take();
      inner = cursor.nested(() => this.declarator());
      cursor.expect(')');
    }
    const suffixes: Derivation[] = [];
    while (cursor.is('[') || cursor.is('('))
      suffixes.push(
        cursor.take().text === '['
          ? this.array()
          : cursor.nested(() => cursor.scoped(() => this.parameters())),
      );
    const derivations = [...pointers, ...suffixes.reverse(), ...inner.derivations];
    if (derivations.length > LIMITS.nesting) tooDeep(span);
    return { ...inner, derivations };
  }

  private array(): Derivation {
    const { cursor } = this;
    cursor.accept('static');
    const qualifiers = this.qualifiers();
    cursor.accept('static');
    if (cursor.is('*') && cursor.is(']', 1)) cursor.take();
    const length = cursor.is(']') ? undefined : this.expressions.assignment();
    cursor.expect(']');
    return { kind: 'array', qualifiers, length };
  }

  private parameters(): Derivation {
    const { cursor } = this;
    const parameters: TypeName[] = [];
    // `f()` says nothing about the parameters, so a call may pass anything.
    let variadic = cursor.is(')');
    if (cursor.is('void') && cursor.is(')', 1)) cursor.take();
    else if (!variadic)
      do {
        variadic = cursor.accept('...');
        if (variadic) break;
        const { text, span } = cursor.peek();
        if (cursor.isName() && !this.startsType() && (cursor.is(',', 1) || cursor.is(')', 1)))
          syntaxError(`The parameter "${text}" needs a type, as in "int ${text}".`, span);
        const parameter = this.typeName();
        cursor.declare(parameter.declarator.name, false);
        parameters.push(parameter);
      } while (cursor.accept(','));
    cursor.expect(')', 'after the parameters');
    return { kind: 'function', parameters, variadic };
  }

  /** The rest of a declaration whose specifiers, and perhaps whose first declarator, have been read. */
  declaration(
    specifiers: Specifiers,
    first?: { declarator: Declarator; position: number },
    isMember = false,
  ): Declaration {
    const { cursor } = this;
    const position = first?.position ?? cursor.position;
    const declarators: Declarator[] = [];
    if (first || !cursor.is(';'))
      do {
        const declarator = (declarators.length === 0 ? first?.declarator : undefined) ?? this.declarator();
        const bitField = isMember && cursor.accept(':');
        if (bitField) this.expressions.conditional();
        else if (declarator.name === undefined) cursor.expected('a name to declare');
        if (!isMember) cursor.declare(declarator.name, specifiers.storage === 'typedef');
        const initializer = !isMember && cursor.accept('=') ? this.initializer() : undefined;
        declarators.push({ ...declarator, bitField, initializer });
      } while (cursor.accept(','));
    const isVector = cursor.hasAttributeSince(position, VECTOR_ATTRIBUTE);
    cursor.expect(';', 'after the declaration');
    return {
      kind: 'declaration',
      specifiers: isVector
        ? { ...specifiers, base: { kind: 'unsupported', what: 'A vector type' } }
        : specifiers,
      declarators,
      span: cursor.since(specifiers.span),
    };
  }

  initializer(): Initializer {
    const { cursor } = this;
    const start = cursor.peek().span;
    if (!cursor.accept('{')) return this.expressions.assignment();
    const items = cursor.nested(() => this.listUntilBrace(() => this.initializerItem()));
    return { kind: 'list', items, span: cursor.since(start) };
  }

  private initializerItem(): InitializerList['items'][number] {
    const { cursor } = this;
    const designators: (string | Expression)[] = [];
    while (cursor.is('.') || cursor.is('['))
      if (cursor.take().text === '.') designators.push(cursor.name('the name of a member').text);
      else {
        designators.push(this.expressions.conditional());
        cursor.expect(']');
      }
    if (designators.length > 0) cursor.expect('=');
    return { designators, value: this.initializer() };
  }
}
