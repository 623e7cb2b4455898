/** Recursive descent, with precedence climbing for the binary operators. */
import type { Span } from '../../../diagnostics';
import { syntaxError } from '../refusals';
import type { Expression, TypeName } from '../syntax';
import type { Cursor } from './cursor';
import { DeclarationParser } from './declarations';

const PRECEDENCE = new Map(
  ['||', '&&', '|', '^', '&', '== !=', '< > <= >=', '<< >>', '+ -', '* / %'].flatMap((operators, level) =>
    operators.split(' ').map((operator) => [operator, level] as const),
  ),
);
const ASSIGNMENT = /^([-+*/%&|^]|<<|>>)?=$/;

/** Each is followed by parentheses that hold something other than expressions. */
const OUTSIDE_SUBSET: readonly (readonly [RegExp, string])[] = [
  [/^asm$/, 'Inline assembly'],
  [/^_Generic$/, '_Generic'],
  [/^(__builtin_)?va_(arg|start|end|copy)$/, 'A variable argument list'],
  [/^(__builtin_)?offsetof$/, 'offsetof'],
];

export class ExpressionParser {
  readonly declarations: DeclarationParser;

  constructor(private readonly cursor: Cursor) {
    this.declarations = new DeclarationParser(cursor, this);
  }

  expression(): Expression {
    const start = this.cursor.peek().span;
    let left = this.assignment();
    while (this.cursor.accept(','))
      left = {
        kind: 'binary',
        operator: ',',
        left,
        right: this.assignment(),
        span: this.cursor.since(start),
      };
    return left;
  }

  assignment(): Expression {
    const { cursor } = this;
    const start = cursor.peek().span;
    const left = this.conditional();
    if (!ASSIGNMENT.test(cursor.peek().text)) return left;
    const operator = cursor.take().text;
    return {
      kind: 'assign',
      operator,
      left,
      right: cursor.nested(() => this.assignment()),
      span: cursor.since(start),
    };
  }

  conditional(): Expression {
    const { cursor } = this;
    const start = cursor.peek().span;
    const condition = this.binary(0);
    if (!cursor.accept('?')) return condition;
    return cursor.nested(() => {
      const ifTrue = this.expression();
      cursor.expect(':', 'to go with the "?"');
      return {
        kind: 'conditional',
        condition,
        ifTrue,
        ifFalse: this.conditional(),
        span: cursor.since(start),
      };
    });
  }

  private binary(lowest: number): Expression {
    const { cursor } = this;
    const start = cursor.peek().span;
    let left = this.operand();
    for (;;) {
      const level = PRECEDENCE.get(cursor.peek().text) ?? -1;
      if (level < lowest) return left;
      const operator = cursor.take().text;
      const right = cursor.nested(() => this.binary(level + 1), Math.min(lowest, 1));
      left = { kind: 'binary', operator, left, right, span: cursor.since(start) };
    }
  }

  private operand(): Expression {
    return this.cursor.nested(() => this.unary());
  }

  private unary(): Expression {
    const { cursor } = this;
    const { text: operator, span: start } = cursor.peek();
    if (/^([-+!~*&]|\+\+|--)$/.test(operator)) {
      cursor.take();
      const [operand, span] = [this.operand(), cursor.since(start)];
      return operator.length === 1
        ? { kind: 'unary', operator, operand, span }
        : { kind: 'step', operator, prefix: true, operand, span };
    }
    if (/^(sizeof|_Alignof|alignof|__alignof__)$/.test(operator)) {
      cursor.take();
      const subject = this.parenthesisedType() ?? this.operand();
      return { kind: operator === 'sizeof' ? operator : 'alignof', subject, span: cursor.since(start) };
    }
    const type = this.parenthesisedType();
    if (!type) return this.postfix(this.primary(), start);
    if (!cursor.is('{')) return { kind: 'cast', type, operand: this.operand(), span: cursor.since(start) };
    const initializer = this.declarations.initializer();
    return this.postfix({ kind: 'compound-literal', type, initializer, span: cursor.since(start) }, start);
  }

  private parenthesisedType(): TypeName | undefined {
    if (!this.cursor.is('(') || !this.declarations.startsType(1)) return undefined;
    this.cursor.take();
    const type = this.declarations.typeName();
    this.cursor.expect(')', 'after the type');
    return type;
  }

  private postfix(primary: Expression, start: Span): Expression {
    const { cursor } = this;
    let base = primary;
    for (let count = 0; /^([[(.]|->|\+\+|--)$/.test(cursor.peek().text); count++)
      base = cursor.nested(() => this.suffix(base, start), count);
    return base;
  }

  private suffix(base: Expression, start: Span): Expression {
    const { cursor } = this;
    const operator = cursor.take().text;
    if (operator === '[') {
      const index = this.expression();
      cursor.expect(']', 'after the index');
      return { kind: 'index', base, index, span: cursor.since(start) };
    }
    if (operator === '(') {
      const operands: Expression[] = [];
      if (!cursor.is(')'))
        do operands.push(this.assignment());
        while (cursor.accept(','));
      cursor.expect(')', 'after the arguments');
      return { kind: 'call', callee: base, operands, span: cursor.since(start) };
    }
    if (operator === '++' || operator === '--')
      return { kind: 'step', operator, prefix: false, operand: base, span: cursor.since(start) };
    const name = cursor.name('the name of a member').text;
    return { kind: 'member', base, name, arrow: operator === '->', span: cursor.since(start) };
  }

  private primary(): Expression {
    const { cursor } = this;
    const { kind, text, span } = cursor.peek();
    if (kind === 'number' || kind === 'char') return { kind, text: cursor.take().text, span };
    if (kind === 'string') {
      const parts: string[] = [];
      while (cursor.peek().kind === 'string') parts.push(cursor.take().text);
      return { kind, parts, span: cursor.since(span) };
    }
    if (text === '(' && cursor.is('{', 1)) return this.skipped('A statement inside an expression', span);
    if (cursor.accept('(')) {
      const inner = this.expression();
      const isCast = inner.kind === 'name' && !inner.declared && cursor.is(')') && cursor.isName(1);
      if (isCast) syntaxError(`"${inner.name}" is not a known type.`, inner.span);
      cursor.expect(')');
      return inner.kind === 'assign' ? { ...inner, parenthesised: true } : inner;
    }
    if (!cursor.isName() || cursor.isTypedef(text)) cursor.expected('an expression');
    cursor.take();
    const declared = cursor.isTypedef(text) !== undefined;
    const outside = declared ? undefined : OUTSIDE_SUBSET.find(([names]) => names.test(text));
    if (!outside) return { kind: 'name', name: text, declared, span };
    cursor.accept('volatile');
    return this.skipped(outside[1], span);
  }

  private skipped(what: string, start: Span): Expression {
    this.cursor.skipParentheses();
    return { kind: 'unsupported', what, span: this.cursor.since(start) };
  }
}
