// A function that the IR cannot express is carried through as text. Only what would make that text invalid in the
// printed module is edited: debug information, references that dangle, and the names of outdated intrinsics.
import type { Diagnostic } from '../../diagnostics';
import type { UnmodelledFunction } from '../../ir/module';
import { words } from '../../ir/print-instruction';
import { quoteName, typeText } from '../../ir/types';
import { readFunctionAttributes, readValueAttributes } from './attributes';
import { type Context, noteDangling } from './context';
import { spanOf } from './cursor';
import { type Header, printHeader, readAttachment } from './functions';
import { innermostLoopHeaders } from './loop-headers';
import { startsObsoleteExpression } from './lower-constants';
import { signatureText } from './types';

const DEBUG_CALL = /(?:tail )?call (?:addrspace\(\d+\) )?void @llvm\.dbg\.\w+/y;

/** A fragment may lack the type that it points at, and a bare `sret` or `byval` after it needs that type. */
function readTypedPointer(context: Context): string {
  const signature = context.types.readSignature();
  if (signature.parameters) return signatureText(signature);
  return words(typeText(signature.result), readValueAttributes(context, signature.result).join(' '));
}

/** Takes the next piece of a body, and returns what replaces it if it cannot stay as it is. */
function editNext(context: Context, renamed: ReadonlyMap<string, string>): string | undefined {
  const { cursor, metadata } = context;
  const { token } = cursor;
  DEBUG_CALL.lastIndex = token.start;
  const isDebugCall = token.kind === 'word' && DEBUG_CALL.test(cursor.source);
  if (isDebugCall || (token.kind === 'hash' && token.text.startsWith('dbg_'))) {
    cursor.seek(isDebugCall ? DEBUG_CALL.lastIndex : token.end);
    cursor.skip();
    readFunctionAttributes(context);
    return '';
  }
  if (cursor.is(',') && cursor.peek().kind === 'metadata') {
    cursor.take();
    const attachment = readAttachment(context);
    return attachment ? `, ${attachment}` : '';
  }
  if (token.kind === 'metadata') return metadata.readUse() ?? '!{}';
  if (token.kind === 'hash') return readFunctionAttributes(context).parts.join(' ');
  if (token.kind === 'local' && cursor.peek().text === '*') return readTypedPointer(context);
  if (cursor.is('inrange') && cursor.peek().text !== '(') {
    cursor.take();
    return '';
  }
  cursor.take();
  if (token.kind !== 'global') return undefined;
  if (!context.symbols.has(token.text) && !token.text.startsWith('llvm.'))
    noteDangling(context, `@${quoteName(token.text)}`, token);
  context.mentioned.add(token.text);
  const name = renamed.get(token.text);
  return name && `@${quoteName(name)}`;
}

/** Returns nothing for a body that LLVM 22 could not read. */
function carryBody(context: Context, end: number, renamed: ReadonlyMap<string, string>): string | undefined {
  const { cursor } = context;
  const pieces: string[] = [];
  let copied = cursor.token.start;
  while (cursor.token.start < end) {
    if (startsObsoleteExpression(cursor)) return undefined;
    const { previousEnd, token } = cursor;
    const replacement = editNext(context, renamed);
    if (replacement === undefined) continue;
    pieces.push(
      cursor.source.slice(copied, replacement === '' ? Math.max(copied, previousEnd) : token.start),
      replacement,
    );
    copied = cursor.previousEnd;
  }
  return pieces.join('') + cursor.source.slice(copied, end);
}

export interface CarriedFunction {
  readonly record: UnmodelledFunction;
  readonly text: string;
  readonly warning?: Diagnostic;
}

function asDeclaration(header: Header): Omit<CarriedFunction, 'record'> {
  const message = `@${quoteName(header.name.text)} has a constant expression that LLVM 22 no longer accepts, so the output only declares it.`;
  return {
    text: printHeader({ ...header, entry: { ...header.entry, kind: 'declare' }, prefix: '', suffix: '' }),
    warning: { severity: 'warning', code: 'obsolete-constant', message, span: spanOf(header.name) },
  };
}

/** `cause` completes the sentence "The function …". `renamed` maps the names of outdated intrinsics. */
export function carryFunction(
  context: Context,
  header: Header,
  cause: string,
  renamed: ReadonlyMap<string, string>,
): CarriedFunction {
  const { cursor } = context;
  cursor.seek(header.end);
  const { start } = cursor.token;
  if (!cursor.is('{')) throw cursor.expected("'{'");
  cursor.skip();
  const span = cursor.spanFrom(header.entry.start);
  const loopHeaders = innermostLoopHeaders(cursor.textFrom(start));
  const body = cursor.visit(start, () => carryBody(context, span.end, renamed));
  const reason = `The function ${cause}, which Loopstage does not model.`;
  const record = { name: header.name.text, reason, span, loopHeaders };
  return body === undefined
    ? { record, ...asDeclaration(header) }
    : { record, text: `${printHeader(header)} ${body}` };
}
