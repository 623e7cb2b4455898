import type { Span } from '../../diagnostics';
import { syntaxError } from './refusals';
import type { LoopHints } from './syntax';

export interface Token {
  /** `stray` is a character that C has no use for. It is an error only if it reaches the parser. */
  readonly kind: 'name' | 'number' | 'char' | 'string' | 'punctuator' | 'stray' | 'end';
  readonly text: string;
  readonly span: Span;
  readonly startsLine?: boolean;
  readonly followsSpace?: boolean;
  /** A macro's name inside its own expansion, which is never expanded again. */
  readonly spent?: boolean;
  /** On the keyword of a loop: what the pragmas before it said. */
  readonly hints?: LoopHints;
}

/** For a name or a number. */
export const LONGEST_TOKEN = 4096;

const SPACE = /[ \t\f\v\x1a]+|\\[ \t]*(?:\r\n?|\n)/y; // eslint-disable-line no-control-regex -- DOS ends a file with ^Z
const LINE_END = /(?<!\\[ \t]{0,8}\r?)[\r\n]/g;
const PATTERNS: readonly (readonly [Token['kind'], RegExp])[] = [
  ['name', new RegExp(String.raw`[\p{L}_$][\p{L}\p{M}\d_$]{0,${LONGEST_TOKEN - 1}}`, 'uy')],
  ['number', new RegExp(String.raw`\.?\d(?:[eEpP][-+]|[\w.]|'\w){0,${LONGEST_TOKEN - 1}}`, 'y')],
  ['punctuator', /\.\.\.|<<=?|>>=?|->|\+\+|--|&&|\|\||##|::|[-+*/%&|^!=<>]=?|[~?:;,.#()[\]{}]/y],
];

function matchEnd(pattern: RegExp, text: string, start: number): number | undefined {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

/** Where the quoted text that opens at `start` ends: after its closing quote, or else at the end of the line. */
function quoted(text: string, start: number): [Token['kind'], number] {
  let end = start + 1;
  for (; end < text.length && !'\r\n'.includes(text[end]); end++) {
    if (text[end] === text[start]) return [text[start] === '"' ? 'string' : 'char', end + 1];
    if (text[end] === '\\') end += text.startsWith('\r\n', end + 1) ? 2 : 1;
  }
  return ['stray', Math.min(end, text.length)];
}

function tokenAt(text: string, start: number): [Token['kind'], number] {
  if (text[start] === '"' || text[start] === "'") return quoted(text, start);
  for (const [kind, pattern] of PATTERNS) {
    const end = matchEnd(pattern, text, start);
    if (end !== undefined) return [kind, end];
  }
  return ['stray', start + ((text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1)];
}

/** With `place`, the text is not the user's own, and every token is said to stand there. */
export function tokenize(text: string, place?: Span): Token[] {
  const tokens: Token[] = [];
  let [startsLine, previousEnd] = [true, 0];
  for (let start = 0; start < text.length;) {
    const afterSpace = matchEnd(SPACE, text, start);
    if (afterSpace !== undefined) start = afterSpace;
    else if (text[start] === '\n' || text[start] === '\r') [startsLine, start] = [true, start + 1];
    else if (text.startsWith('//', start)) start = (matchEnd(LINE_END, text, start) ?? text.length + 1) - 1;
    else if (text.startsWith('/*', start)) {
      const close = text.indexOf('*/', start + 2);
      if (close < 0) syntaxError('This comment is never closed with */.', place ?? { start, end: start + 2 });
      start = close + 2;
    } else {
      const [kind, end] = tokenAt(text, start);
      const span = place ?? { start, end };
      tokens.push({
        kind,
        text: text.slice(start, end),
        span,
        startsLine,
        followsSpace: start > previousEnd,
      });
      [startsLine, previousEnd, start] = [false, end, end];
    }
  }
  return tokens;
}
