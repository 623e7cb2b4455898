/** The parser's place in the tokens, and the names in scope there: C cannot be parsed without knowing its typedefs. */
import type { Span } from '../../../diagnostics';
import { LIMITS } from '../../../limits';
import type { Token } from '../lexer';
import { joinSpans, syntaxError, tooDeep } from '../refusals';

const KEYWORDS = new Set(
  `break case char const continue default do double else enum extern float for goto if inline int long register
   restrict return short signed sizeof static struct switch typedef union unsigned void volatile while`.split(
    /\s+/,
  ),
);

const ATTRIBUTE = /^(__attribute(__)?|__declspec|_Alignas|alignas)$/;
const OTHER_SPELLING = /^__(restrict|inline|const|volatile|signed|typeof|asm)(?:__)?$/;

/** The signs of mathematics that slides print in place of C's operators. */
const OPERATOR_FOR_SIGN = new Map(
  Object.entries({
    '≤': '<=',
    '≥': '>=',
    '≠': '!=',
    '×': '*',
    '·': '*',
    '∗': '*',
    '÷': '/',
    '←': '=',
    '→': '->',
  }),
);

function refuseStray({ text, span }: Token): never {
  if (/^["']/.test(text)) syntaxError(`This ${text[0]} is not closed before the end of the line.`, span);
  const code = (text.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  const shown = /\P{C}/u.test(text) ? `"${text}" (U+${code})` : `U+${code}`;
  const operator = OPERATOR_FOR_SIGN.get(text);
  const advice = operator ? ` Write ${operator} instead.` : code > '007F' ? ' Retype it in plain ASCII.' : '';
  return syntaxError(`The character ${shown} has no meaning in C.${advice}`, span);
}

export class Cursor {
  position = 0;
  private readonly tokens: Token[] = [];
  private readonly end: Token;
  /** The words inside attributes, by the position of the token that follows them. */
  private readonly attributes = new Map<number, string[]>();
  private depth = 0;

  /** Each scope says of its names whether they are typedefs. */
  constructor(
    tokens: readonly Token[],
    end: Span,
    private readonly scopes = [new Map<string, boolean>()],
  ) {
    this.end = { kind: 'end', text: '', span: end };
    for (let index = 0; index < tokens.length; index++) {
      const token = tokens[index];
      const bracketed = token.text === '[' && tokens.at(index + 1)?.text === '[';
      const keyword = OTHER_SPELLING.exec(token.text)?.[1];
      if (bracketed) index = this.setAside(tokens, index, ']');
      else if (ATTRIBUTE.test(token.text) && tokens.at(index + 1)?.text === '(')
        index = this.setAside(tokens, index + 1, ')');
      else if (token.text !== '__extension__')
        this.tokens.push(keyword ? { ...token, text: keyword } : token);
    }
  }

  /** Returns the index of the token that closes the attribute. */
  private setAside(tokens: readonly Token[], start: number, close: string): number {
    const words = this.attributes.get(this.tokens.length) ?? [];
    this.attributes.set(this.tokens.length, words);
    for (let index = start, open = 0; index < tokens.length; index++) {
      const { text } = tokens[index];
      open += Number(text === tokens[start].text) - Number(text === close);
      words.push(text.replace(/^__|__$/g, ''));
      if (open === 0) return index;
    }
    return syntaxError(`This attribute has no closing "${close}".`, tokens[start].span);
  }

  hasAttributeSince(position: number, pattern: RegExp): boolean {
    for (let at = position; this.attributes.size > 0 && at <= this.position; at++)
      if (this.attributes.get(at)?.some((word) => pattern.test(word))) return true;
    return false;
  }

  peek(ahead = 0): Token {
    return this.tokens.at(this.position + ahead) ?? this.end;
  }

  get atEnd(): boolean {
    return this.position >= this.tokens.length;
  }

  is(text: string, ahead = 0): boolean {
    return this.peek(ahead).text === text;
  }

  isName(ahead = 0): boolean {
    const { kind, text } = this.peek(ahead);
    return kind === 'name' && !KEYWORDS.has(text);
  }

  take(): Token {
    return this.atEnd ? this.end : this.tokens[this.position++];
  }

  accept(text: string): boolean {
    const found = this.is(text);
    if (found) this.position++;
    return found;
  }

  /** A missing closer belongs at the end of what came before, which is often on the line above. */
  expect(text: string, purpose = ''): void {
    if (this.accept(text)) return;
    const { end } = this.previous.span;
    this.expected(
      `"${text}"${purpose && ` ${purpose}`}`,
      this.peek().startsLine || this.atEnd ? { start: end, end } : undefined,
    );
  }

  expected(what: string, span = this.peek().span): never {
    const token = this.peek();
    if (token.kind === 'stray') refuseStray(token);
    return syntaxError(
      `Expected ${what}, but ${this.atEnd ? 'the text ends' : `found "${token.text.slice(0, 40)}"`}.`,
      span,
    );
  }

  name(what: string): Token {
    return this.isName() ? this.take() : this.expected(what);
  }

  private get previous(): Token {
    return this.tokens[this.position - 1] ?? this.peek();
  }

  /** From `start` to the last token taken. */
  since(start: Span): Span {
    return joinSpans(start, this.previous.span);
  }

  skipParentheses(): void {
    this.expect('(');
    for (let open = 1; open > 0; this.position++) {
      if (this.atEnd) this.expect(')');
      open += Number(this.is('(')) - Number(this.is(')'));
    }
  }

  nested<T>(parse: () => T, levels = 1): T {
    this.depth += levels;
    // A function's body and its outermost expression are not nested in anything.
    if (this.depth > LIMITS.nesting + 2) tooDeep(this.peek().span);
    const result = parse();
    this.depth -= levels;
    return result;
  }

  scoped<T>(parse: () => T): T {
    this.scopes.push(new Map());
    const result = parse();
    this.scopes.pop();
    return result;
  }

  declare(name: string | undefined, isTypedef: boolean): void {
    if (name !== undefined) this.scopes[this.scopes.length - 1].set(name, isTypedef);
  }

  /** Absent for a name that is not declared. */
  isTypedef(name: string): boolean | undefined {
    return this.scopes.findLast((scope) => scope.has(name))?.get(name);
  }
}
