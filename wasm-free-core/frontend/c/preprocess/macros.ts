/** Macro expansion, as in section 6.10.3 of the C standard. A macro's own tokens take the span of its use. */
import type { Span } from '../../../diagnostics';
import { LIMITS } from '../../../limits';
import { counted } from '../../../wording';
import { LONGEST_TOKEN, type Token, tokenize } from '../lexer';
import { joinSpans, pastLimit, syntaxError, tooDeep } from '../refusals';

interface Macro {
  /** Absent for a macro that is used without parentheses. */
  readonly parameters?: readonly string[];
  readonly variadic: boolean;
  readonly body: readonly Token[];
}

/** What is still to be read, last first. A macro among the tokens marks the end of its expansion. */
type Input = (Token | Macro)[];

const isToken = (item: Token | Macro): item is Token => 'kind' in item;

const tooLong = (span: Span): never =>
  pastLimit(`A macro makes a token of more than ${LONGEST_TOKEN} characters`, span);

function stringize(tokens: readonly Token[], span: Span): Token {
  const text = tokens
    .map((token, index) => (index > 0 && token.followsSpace ? ' ' : '') + token.text)
    .join('');
  if (text.length > LONGEST_TOKEN) tooLong(span);
  return { kind: 'string', text: `"${text.replace(/["\\]/g, '\\$&')}"`, span };
}

function paste(left: Token, right: Token, span: Span): Token {
  if (left.text.length + right.text.length > LONGEST_TOKEN) tooLong(span);
  const joined = tokenize(left.text + right.text, span);
  if (joined.length !== 1)
    syntaxError(`## cannot join "${left.text}" and "${right.text}" into one token.`, span);
  return joined[0];
}

export class Macros {
  private readonly macros = new Map<string, Macro>();
  private readonly expanding = new Set<Macro>();
  private spentTokens = 0;

  has(name: string): boolean {
    return this.macros.has(name);
  }

  undefine(name: string): void {
    this.macros.delete(name);
  }

  /** `rest` is what follows the name on a `#define` line. */
  define(name: Token, rest: readonly Token[]): void {
    if (rest.at(0)?.text !== '(' || rest[0].followsSpace) {
      this.macros.set(name.text, { variadic: false, body: rest });
      return;
    }
    const close = rest.findIndex(({ text }) => text === ')');
    const list = rest.slice(1, close);
    const variadic = list.at(-1)?.text === '...';
    if (variadic) list.pop();
    const wellFormed = list.every(({ kind, text }, index) =>
      index % 2 === 0 ? kind === 'name' : text === ',',
    );
    if (close < 0 || !wellFormed)
      syntaxError(`The parameters of ${name.text} must be names between commas, closed by ")".`, name.span);
    const parameters = list.filter(({ kind }) => kind === 'name').map(({ text }) => text);
    if (variadic && list.length % 2 === 0) parameters.push('__VA_ARGS__');
    this.macros.set(name.text, { parameters, variadic, body: rest.slice(close + 1) });
  }

  expand(tokens: readonly Token[], depth = 0): Token[] {
    const input: Input = tokens.toReversed();
    const output: Token[] = [];
    for (let token; (token = this.take(input));) {
      const macro = token.kind === 'name' && !token.spent ? this.macros.get(token.text) : undefined;
      if (!macro || (macro.parameters && this.peek(input)?.text !== '(')) {
        output.push(token);
        continue;
      }
      if (depth >= LIMITS.nesting) tooDeep(token.span);
      const { operands, span } = macro.parameters
        ? this.readCall(token, macro, input)
        : { operands: [], span: token.span };
      const replacement = this.substitute(macro, operands, span, depth);
      this.expanding.add(macro);
      input.push(macro);
      for (const each of replacement.reverse()) input.push(each);
    }
    return output;
  }

  private peek(input: Input): Token | undefined {
    for (let item; (item = input.at(-1)); input.pop()) {
      if (isToken(item)) return item;
      this.expanding.delete(item);
    }
    return undefined;
  }

  private take(input: Input): Token | undefined {
    const token = this.peek(input);
    input.pop();
    const macro = token && this.macros.get(token.text);
    return macro && this.expanding.has(macro) ? { ...token, spent: true } : token;
  }

  private spend(tokens: number, span: Span): void {
    this.spentTokens += tokens;
    if (this.spentTokens > LIMITS.macroTokens)
      pastLimit(`Macros expand to more than ${LIMITS.macroTokens} tokens`, span);
  }

  private readCall(
    name: Token,
    { parameters = [], variadic }: Macro,
    input: Input,
  ): { operands: Token[][]; span: Span } {
    const operands: Token[][] = [[]];
    let span = name.span;
    this.take(input);
    for (let open = 1; ;) {
      const token =
        this.take(input) ?? syntaxError(`This use of ${name.text} has no closing ")".`, name.span);
      this.spend(1, name.span);
      span = joinSpans(span, token.span);
      open += Number(token.text === '(') - Number(token.text === ')');
      if (open === 0) break;
      if (token.text === ',' && open === 1 && !(variadic && operands.length === parameters.length))
        operands.push([]);
      else operands[operands.length - 1].push(token);
    }
    if (variadic && operands.length === parameters.length - 1) operands.push([]);
    if (parameters.length === 0 && operands.length === 1 && operands[0].length === 0) operands.pop();
    if (operands.length !== parameters.length)
      syntaxError(
        `The macro ${name.text} takes ${counted(parameters.length, 'argument')}, not ${operands.length}.`,
        span,
      );
    return { operands, span };
  }

  private substitute(
    { parameters = [], body }: Macro,
    operands: readonly Token[][],
    span: Span,
    depth: number,
  ): Token[] {
    const written = new Map(parameters.map((name, index) => [name, operands[index]]));
    const expanded = new Map<string, Token[]>();
    const result: Token[] = [];
    let hasLeftSide = false;
    for (let index = 0; index < body.length; index++) {
      const { text } = body[index];
      if (text === '##') continue;
      const joinsLeft: boolean = body[index - 1]?.text === '##' && hasLeftSide;
      const quoted = text === '#' ? written.get(body[index + 1]?.text) : undefined;
      let tokens = quoted ? [stringize(quoted, span)] : (written.get(text) ?? [{ ...body[index], span }]);
      if (quoted) index++;
      else if (written.has(text) && body[index - 1]?.text !== '##' && body[index + 1]?.text !== '##')
        expanded.set(text, (tokens = expanded.get(text) ?? this.expand(tokens, depth + 1)));
      // A long string costs as much to check as many tokens do.
      this.spend(
        tokens.reduce((sum, token) => sum + (token.kind === 'string' ? token.text.length : 1), 1),
        span,
      );
      hasLeftSide = joinsLeft || tokens.length > 0;
      // GNU's `, ## __VA_ARGS__` joins nothing, and drops the comma if there are no arguments.
      const afterComma = joinsLeft && result.at(-1)?.text === ',';
      if (afterComma && tokens.length === 0) result.pop();
      for (const [position, token] of tokens.entries()) {
        const left = position === 0 && joinsLeft && !afterComma ? result.pop() : undefined;
        result.push(left ? paste(left, token, span) : token);
      }
    }
    return result;
  }
}
