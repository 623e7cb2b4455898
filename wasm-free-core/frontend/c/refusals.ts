import { InputError, type Span } from '../../diagnostics';
import { LIMITS } from '../../limits';

const CLANG_OPTIONS = '-O2 -fno-unroll-loops -fno-vectorize -fno-discard-value-names -S -emit-llvm';

/** Valid code that this reader leaves to clang. It spoils only the function or declaration that holds it. */
export class Unsupported extends InputError {
  /** `what` is the subject of a sentence: "A union". */
  constructor(
    readonly what: string,
    span: Span,
    language: 'c' | 'cpp' = 'c',
  ) {
    const command = `${language === 'c' ? 'clang' : 'clang++'} ${CLANG_OPTIONS} loop.${language}`;
    super(
      'outside-subset',
      `${what} is outside the C that Loopstage reads. Paste the LLVM IR from this instead: ${command}`,
      span,
    );
  }
}

export function syntaxError(message: string, span: Span): never {
  throw new InputError('syntax', message, span);
}

export function typeError(message: string, span: Span): never {
  throw new InputError('type', message, span);
}

export function pastLimit(what: string, span: Span): never {
  throw new InputError('limit', `${what}, which is the limit.`, span);
}

export const tooDeep = (span: Span): never =>
  pastLimit(`This is nested more than ${LIMITS.nesting} deep`, span);

/** A macro can put its arguments in any order, so either span may come first. */
export const joinSpans = (a: Span, b: Span): Span => ({
  start: Math.min(a.start, b.start),
  end: Math.max(a.end, b.end),
});
