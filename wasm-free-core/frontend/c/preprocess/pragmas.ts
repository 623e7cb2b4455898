/** The pragmas that say something about a loop or an intrinsic. Any other is passed over. */
import type { Span } from '../../../diagnostics';
import { LIMITS } from '../../../limits';
import type { Token } from '../lexer';
import { syntaxError } from '../refusals';
import type { LoopHints } from '../syntax';

export type Pragma =
  | { readonly kind: 'loop'; readonly hints: LoopHints }
  | { readonly kind: 'operation'; readonly name: string; readonly className: string }
  | { readonly kind: 'pack' };

/** The value of an integer constant expression, after macro expansion. */
type Evaluate = (tokens: readonly Token[], span: Span) => bigint;

/** The comma-separated arguments in the parentheses that follow `tokens[at]`. */
function argumentsAfter(tokens: readonly Token[], at: number, span: Span): Token[][] {
  const list: Token[][] = [[]];
  if (tokens.at(at + 1)?.text === '(')
    for (let index = at + 2, open = 1; index < tokens.length; index++) {
      const { text } = tokens[index];
      open += Number(text === '(') - Number(text === ')');
      if (open === 0) return list;
      if (text === ',' && open === 1) list.push([]);
      else list[list.length - 1].push(tokens[index]);
    }
  return syntaxError(`${tokens[at].text} needs its arguments in parentheses.`, span);
}

const spelling = (tokens: readonly Token[]): string => tokens.map(({ text }) => text).join('');

function clangLoop(tokens: readonly Token[], span: Span, evaluate: Evaluate): LoopHints {
  const option = (name: string): Token[] | undefined => {
    const at = tokens.findIndex(({ text }) => text === name);
    return at < 0 ? undefined : argumentsAfter(tokens, at, span)[0];
  };
  const [pipeline, interval] = [option('pipeline'), option('pipeline_initiation_interval')];
  if (pipeline && spelling(pipeline) !== 'disable')
    syntaxError('The only argument of pipeline is "disable".', span);
  const ii = interval && Number(evaluate(interval, span));
  if (ii !== undefined && (ii < 1 || ii > LIMITS.cycles))
    syntaxError(`An initiation interval must be from 1 to ${LIMITS.cycles}, which is the limit.`, span);
  const ivdep = ['vectorize', 'interleave'].some((name) => spelling(option(name) ?? []) === 'assume_safety');
  const width =
    spelling(option('vectorize') ?? []) === 'disable' ? '1' : option('vectorize_width')?.[0]?.text;
  const vectorWidth = /^[1-9]\d{0,3}$/.test(width ?? '') ? Number(width) : undefined;
  return {
    ...(pipeline && { disabled: true }),
    ...(ii && { ii }),
    ...(ivdep && { ivdep }),
    ...(vectorWidth && { vectorWidth }),
  };
}

function mustIterate(tokens: readonly Token[], span: Span, evaluate: Evaluate): LoopHints {
  const values = argumentsAfter(tokens, 0, span).map((each) =>
    each.length > 0 ? Number(evaluate(each, span)) : 0,
  );
  const [min, max = 0, multiple = 0] = values;
  if (values.length > 3 || values.some((value) => value < 0 || !Number.isSafeInteger(value)))
    syntaxError('MUST_ITERATE takes (min, max, multiple): three counts, any of which may be left out.', span);
  if (max > 0 && min > max) syntaxError(`No loop runs at least ${min} and at most ${max} times.`, span);
  return { trips: { min, max, multiple } };
}

function operation(tokens: readonly Token[], span: Span): Pragma {
  const [name = '', className = '', extra] =
    tokens.at(1)?.text === 'op' ? argumentsAfter(tokens, 1, span).map(spelling) : [];
  if (!name || !/^[\w.-]+$/.test(className) || extra !== undefined)
    syntaxError('Write this as: #pragma loopstage op(FUNCTION, CLASS)', span);
  return { kind: 'operation', name, className };
}

/** `tokens` are what follows the word `pragma`. */
export function readPragma(tokens: readonly Token[], span: Span, evaluate: Evaluate): Pragma | undefined {
  const [first = '', second] = tokens.slice(0, 2).map(({ text }) => text);
  if (first.toLowerCase() === 'ivdep' || (first === 'GCC' && second === 'ivdep'))
    return { kind: 'loop', hints: { ivdep: true } };
  if (first === 'clang' && second === 'loop')
    return { kind: 'loop', hints: clangLoop(tokens, span, evaluate) };
  if (first === 'MUST_ITERATE') return { kind: 'loop', hints: mustIterate(tokens, span, evaluate) };
  if (first === 'loopstage') return operation(tokens, span);
  return first === 'pack' ? { kind: 'pack' } : undefined;
}
