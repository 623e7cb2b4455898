/** Statements, and the file as a whole. */
import type { Span } from '../../../diagnostics';
import type { Token } from '../lexer';
import { syntaxError } from '../refusals';
import type { Expression, LoopForm, Statement, StatementOf, TopLevel } from '../syntax';
import { Cursor } from './cursor';
import type { DeclarationParser } from './declarations';
import { ExpressionParser } from './expressions';

class Parser {
  private readonly expressions: ExpressionParser;
  private readonly declarations: DeclarationParser;

  constructor(private readonly cursor: Cursor) {
    this.expressions = new ExpressionParser(cursor);
    this.declarations = this.expressions.declarations;
  }

  file(): TopLevel[] {
    const { cursor } = this;
    const items: TopLevel[] = [];
    while (!cursor.atEnd) {
      if (cursor.is('}')) syntaxError('This "}" has no "{" before it.', cursor.peek().span);
      if (this.skipsNothing()) continue;
      items.push(this.declarations.startsDeclaration() ? this.external() : this.item());
    }
    return items;
  }

  /** Passes over an empty statement or a static assertion. */
  private skipsNothing(): boolean {
    if (!this.cursor.accept('_Static_assert') && !this.cursor.accept('static_assert'))
      return this.cursor.accept(';');
    this.cursor.skipParentheses();
    return true;
  }

  private external(): TopLevel {
    const { cursor, declarations } = this;
    const specifiers = declarations.specifiers();
    if (cursor.is(';')) return declarations.declaration(specifiers);
    const { position } = cursor;
    const declarator = declarations.declarator();
    const signature = declarator.derivations.at(-1);
    if (signature?.kind !== 'function' || declarator.name === undefined || !cursor.is('{'))
      return declarations.declaration(specifiers, { declarator, position });
    cursor.declare(declarator.name, false);
    const { statements: body } = cursor.scoped(() => {
      for (const parameter of signature.parameters) cursor.declare(parameter.declarator.name, false);
      return this.block();
    });
    return { kind: 'function', specifiers, declarator, body, span: cursor.since(specifiers.span) };
  }

  private block(): StatementOf<'block'> {
    const { cursor } = this;
    const start = cursor.take().span;
    const statements: Statement[] = [];
    cursor.scoped(() => {
      while (!cursor.accept('}')) {
        if (cursor.atEnd) syntaxError('This "{" is never closed.', start);
        if (!this.skipsNothing()) statements.push(this.item());
      }
    });
    return { kind: 'block', statements, span: cursor.since(start) };
  }

  private item(): Statement {
    const { declarations } = this;
    return (
      this.label() ??
      (declarations.startsDeclaration()
        ? declarations.declaration(declarations.specifiers())
        : this.cursor.nested(() => this.statement()))
    );
  }

  private label(): Statement | undefined {
    const { cursor } = this;
    const { text, span } = cursor.peek();
    if (text !== 'case' && text !== 'default' && !(cursor.isName() && cursor.is(':', 1))) return undefined;
    cursor.take();
    const value = text === 'case' ? this.expressions.conditional() : undefined;
    cursor.expect(':', 'after the label');
    return value || text === 'default'
      ? { kind: 'case', value, span: cursor.since(span) }
      : { kind: 'label', name: text, span };
  }

  /** What an `if`, a loop or a `switch` governs. */
  private body(): Statement {
    const { cursor } = this;
    if (cursor.is('{')) return this.block();
    const start = cursor.peek().span;
    const statements: Statement[] = [];
    for (let label; (label = this.label());) statements.push(label);
    statements.push(cursor.nested(() => this.statement()));
    return statements.length === 1 ? statements[0] : { kind: 'block', statements, span: cursor.since(start) };
  }

  private statement(): Statement {
    const { cursor } = this;
    const { text: kind, span: start } = cursor.peek();
    switch (kind) {
      case '{':
        return this.block();
      case 'if':
        return this.conditional(start);
      case 'for':
      case 'while':
      case 'do':
        return cursor.scoped(() => this.loop(kind));
      case 'switch':
        cursor.take();
        return { kind, subject: this.parenthesised(kind), body: this.body(), span: cursor.since(start) };
      case 'break':
      case 'continue':
        cursor.take();
        return { kind, span: this.close(start) };
      case 'goto':
        cursor.take();
        return { kind, name: cursor.name('a label').text, span: this.close(start) };
      case 'return':
        cursor.take();
        return { kind, value: this.optional(';'), span: this.close(start) };
      case 'else':
        return syntaxError('This "else" has no "if" before it. Is a pair of braces missing?', start);
      default: {
        const [expression, span] = [this.optional(';'), this.close(start)];
        return expression
          ? { kind: 'expression', expression, span }
          : { kind: 'block', statements: [], span };
      }
    }
  }

  private close(start: Span): Span {
    // A slide often leaves out the last semicolon. In a function, the missing brace is reported instead.
    if (!this.cursor.atEnd) this.cursor.expect(';', 'after the statement');
    return this.cursor.since(start);
  }

  private optional(closer: string): Expression | undefined {
    return this.cursor.is(closer) ? undefined : this.expressions.expression();
  }

  private parenthesised(keyword: string): Expression {
    this.cursor.expect('(', `after "${keyword}"`);
    const expression = this.expressions.expression();
    this.cursor.expect(')', 'after the condition');
    return expression;
  }

  private conditional(start: Span): Statement {
    const { cursor } = this;
    const branches: StatementOf<'if'>['branches'][number][] = [];
    while (cursor.accept('if')) {
      branches.push({ condition: this.parenthesised('if'), body: this.body() });
      if (!cursor.accept('else')) return { kind: 'if', branches, span: cursor.since(start) };
    }
    return { kind: 'if', branches, otherwise: this.body(), span: cursor.since(start) };
  }

  private loop(form: LoopForm): Statement {
    const { cursor, declarations } = this;
    const { hints = {}, span } = cursor.take();
    const loop = { kind: 'loop', form, hints } as const;
    if (form === 'while')
      return { ...loop, condition: this.parenthesised(form), body: this.body(), span: cursor.since(span) };
    if (form === 'do') {
      const body = this.body();
      cursor.expect('while', 'after the body of "do"');
      return { ...loop, body, condition: this.parenthesised('while'), span: this.close(span) };
    }
    cursor.expect('(', 'after "for"');
    const start = declarations.startsDeclaration()
      ? declarations.declaration(declarations.specifiers())
      : this.firstClause();
    const condition = this.optional(';');
    cursor.expect(';', 'after the condition of "for"');
    const step = this.optional(')');
    cursor.expect(')', 'after the step of "for"');
    return { ...loop, start, condition, step, body: this.body(), span: cursor.since(span) };
  }

  private firstClause(): Statement | undefined {
    const expression = this.optional(';');
    this.cursor.expect(';', 'after the first part of "for"');
    return expression && { kind: 'expression', expression, span: expression.span };
  }
}

/** `names` says of each name at file scope whether it is a typedef, and gains those that the tokens declare. */
export function parse(tokens: readonly Token[], names: Map<string, boolean>): TopLevel[] {
  const end = tokens.at(-1)?.span.end ?? 0;
  return new Parser(new Cursor(tokens, { start: end, end }, [names])).file();
}
