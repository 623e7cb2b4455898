/** Obeys the directives and expands the macros. `#include` is passed over: library.ts stands in for the headers. */
import { type Diagnostic, InputError, START_OF_TEXT, type Span } from '../../../diagnostics';
import { ExpressionChecker } from '../check/expressions';
import { Scopes } from '../check/scopes';
import { type Token, tokenize } from '../lexer';
import { STANDARD_MACROS } from '../library';
import { Cursor } from '../parse/cursor';
import { ExpressionParser } from '../parse/expressions';
import { Unsupported, joinSpans, syntaxError } from '../refusals';
import type { LoopHints } from '../syntax';
import { Macros } from './macros';
import { readPragma } from './pragmas';

export interface Preprocessed {
  readonly tokens: readonly Token[];
  /** The class of each function that a pragma declares to be one machine operation. */
  readonly operations: ReadonlyMap<string, string>;
}

interface Conditional {
  readonly span: Span;
  /** `waiting` for a branch whose condition holds; `done` once one has. */
  state: 'reading' | 'waiting' | 'done';
}

const PASSED_OVER = /^(include|include_next|import|line|ident|\d+)$/;

class Preprocessor implements Preprocessed {
  readonly tokens: Token[] = [];
  readonly operations = new Map<string, string>();
  private readonly macros = new Macros();
  private readonly conditionals: Conditional[] = [];
  private waitingHints?: { readonly hints: LoopHints; readonly span: Span };

  constructor(private readonly diagnostics: Diagnostic[]) {}

  read(tokens: readonly Token[]): void {
    const isDirective = ({ text, startsLine }: Token): boolean => text === '#' && startsLine === true;
    for (let start = 0, end = 1; start < tokens.length; start = end++) {
      const directive = isDirective(tokens[start]);
      while (end < tokens.length && !(directive ? tokens[end].startsLine : isDirective(tokens[end]))) end++;
      if (!directive && this.isReading) this.emit(this.macros.expand(tokens.slice(start, end)));
      else if (directive && end > start + 1)
        this.directive(
          tokens[start + 1].text,
          tokens.slice(start + 2, end),
          joinSpans(tokens[start].span, tokens[end - 1].span),
        );
    }
    const open = this.conditionals.at(-1);
    if (open) syntaxError('This #if has no #endif.', open.span);
    this.dropHints();
  }

  private get isReading(): boolean {
    return (this.conditionals.at(-1)?.state ?? 'reading') === 'reading';
  }

  private emit(tokens: readonly Token[]): void {
    for (let index = 0; index < tokens.length; index++) {
      const token = tokens[index];
      if (token.text === '_Pragma' && tokens.at(index + 2)?.kind === 'string') {
        const { text, span } = tokens[index + 2];
        this.pragma(tokenize(text.slice(1, -1).replace(/\\(["\\])/g, '$1'), span), span);
        index += 3;
      } else if (this.waitingHints && /^(for|while|do)$/.test(token.text)) {
        this.tokens.push({ ...token, hints: this.waitingHints.hints });
        this.waitingHints = undefined;
      } else {
        this.dropHints();
        this.tokens.push(token);
      }
    }
  }

  private dropHints(): void {
    if (this.waitingHints)
      this.warn(
        'misplaced-pragma',
        'This pragma has no effect: it must come just before a loop.',
        this.waitingHints.span,
      );
    this.waitingHints = undefined;
  }

  private warn(code: string, message: string, span: Span): void {
    this.diagnostics.push({ severity: 'warning', code, message, span });
  }

  private directive(word: string, rest: readonly Token[], span: Span): void {
    if (/^((el)?if(n?def)?|else|endif)$/.test(word)) return this.conditional(word, rest, span);
    if (!this.isReading || PASSED_OVER.test(word)) return;
    const message = (): string => `#${word} ${rest.map(({ text }) => text).join(' ')}`;
    switch (word) {
      case 'define':
        return this.macros.define(macroName(word, rest, span), rest.slice(1));
      case 'undef':
        return this.macros.undefine(macroName(word, rest, span).text);
      case 'pragma':
        return this.pragma(rest, span);
      case 'warning':
        return this.warn('warning-directive', message(), span);
      case 'error':
        throw new InputError('error-directive', message(), span);
      default:
        syntaxError(`There is no directive #${word}.`, span);
    }
  }

  private conditional(word: string, rest: readonly Token[], span: Span): void {
    if (word.startsWith('if')) this.conditionals.push({ span, state: this.isReading ? 'waiting' : 'done' });
    const current = this.conditionals.at(-1) ?? syntaxError(`This #${word} has no #if before it.`, span);
    if (word === 'endif') this.conditionals.pop();
    else if (current.state !== 'waiting') current.state = 'done';
    else if (word === 'else' || this.holds(word, rest, span)) current.state = 'reading';
  }

  private holds(word: string, rest: readonly Token[], span: Span): boolean {
    if (word.endsWith('def'))
      return this.macros.has(macroName(word, rest, span).text) !== word.endsWith('ndef');
    const number = (token: Token, value: boolean): Token => ({
      ...token,
      kind: 'number',
      text: `${Number(value)}L`,
    });
    const resolved: Token[] = [];
    for (let index = 0; index < rest.length; index++) {
      if (rest[index].text !== 'defined') {
        resolved.push(rest[index]);
        continue;
      }
      const parenthesised = rest.at(index + 1)?.text === '(';
      const name = macroName('if defined', rest.slice(index + (parenthesised ? 2 : 1), index + 3), span);
      resolved.push(number(name, this.macros.has(name.text)));
      index += parenthesised ? 3 : 1;
    }
    // Here a name that is no macro is 0, and every integer has 64 bits.
    const widened = this.macros.expand(resolved).map((token) => {
      if (token.kind === 'name') return number(token, token.text === 'true');
      return token.kind === 'number' && !/l/i.test(token.text) ? { ...token, text: `${token.text}L` } : token;
    });
    return this.evaluate(widened, span) !== 0n;
  }

  private evaluate(tokens: readonly Token[], span: Span): bigint {
    const cursor = new Cursor(tokens, { start: span.end, end: span.end });
    const expression = new ExpressionParser(cursor).conditional();
    if (!cursor.atEnd) cursor.expected('an operator');
    return new ExpressionChecker(new Scopes(this.diagnostics)).integerConstant(expression);
  }

  private pragma(tokens: readonly Token[], span: Span): void {
    const pragma = readPragma(tokens, span, (each) => this.evaluate(this.macros.expand(each), span));
    if (pragma?.kind === 'pack') throw new Unsupported('#pragma pack', span);
    if (pragma?.kind === 'operation') this.operations.set(pragma.name, pragma.className);
    if (pragma?.kind === 'loop')
      this.waitingHints = { hints: { ...this.waitingHints?.hints, ...pragma.hints }, span };
  }
}

const macroName = (directive: string, rest: readonly Token[], span: Span): Token =>
  rest.at(0)?.kind === 'name' ? rest[0] : syntaxError(`#${directive} needs the name of a macro.`, span);

export function preprocess(tokens: readonly Token[], diagnostics: Diagnostic[]): Preprocessed {
  const preprocessor = new Preprocessor(diagnostics);
  preprocessor.read(tokenize(STANDARD_MACROS, START_OF_TEXT));
  preprocessor.read(tokens);
  return preprocessor;
}
