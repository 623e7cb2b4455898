// Reads the textual IR of LLVM 7 to 22, whole or in part, into the engine's IR in the form that LLVM 22 uses.
import { type Diagnostic, InputError, START_OF_TEXT } from '../../diagnostics';
import { LIMITS } from '../../limits';
import { type Reading, readModule } from './module';

const SIGN_OF_LLVM = /^[ \t]*(define|declare)\s/m;
const SIGN_OF_C =
  /#[ \t]*(include|define|pragma)\b|\b(for|while)\s*\(|\b(void|int|float|double|long|short|char|unsigned|\w{1,20}_t)[ \t*]{1,20}\w+ ?\(/;

function asC(text: string): Diagnostic | undefined {
  const sign = SIGN_OF_LLVM.test(text) ? null : SIGN_OF_C.exec(text);
  if (!sign) return undefined;
  const message =
    'This looks like C, but it is being read as LLVM IR. Set the language to C, or leave it to be detected.';
  return {
    severity: 'error',
    code: 'looks-like-c',
    message,
    span: { start: sign.index, end: sign.index + sign[0].length },
  };
}

function readOrRefuse(text: string): Reading {
  try {
    return readModule(text);
  } catch (error) {
    if (error instanceof InputError) return { diagnostics: [error.diagnostic] };
    throw error;
  }
}

/** There is a module exactly when there is no error. */
export function readLlvm(text: string): Reading {
  if (text.length > LIMITS.sourceBytes) {
    const message = `The text is longer than ${LIMITS.sourceBytes / 2 ** 20} MB, which is the limit.`;
    return { diagnostics: [{ severity: 'error', code: 'limit', message, span: START_OF_TEXT }] };
  }
  const reading = readOrRefuse(text);
  const wrongLanguage = reading.module ? undefined : asC(text);
  return wrongLanguage ? { diagnostics: [wrongLanguage] } : reading;
}
