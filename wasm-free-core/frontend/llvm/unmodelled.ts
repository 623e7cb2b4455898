// A function that the IR cannot express is carried through as text. Only what would make that text invalid in the
// printed module is edited: debug information, references that dangle, and the names of outdated intrinsics.
import type { UnmodelledFunction } from '../../ir/module';
import { quoteName, typeText } from '../../ir/types';
import { readFunctionAttributes } from './attributes';
import { type Context, noteDangling } from './context';
import { type Header, printHeader, readAttachment } from './functions';
import { innermostLoopHeaders } from './loop-headers';

const DEBUG_CALL = /(?:tail )?call (?:addrspace\(\d+\) )?void @llvm\.dbg\.\w+/y;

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
  // A fragment may lack the type that a typed pointer names.
  if (token.kind === 'local' && cursor.peek().text === '*') return typeText(context.types.read());
  cursor.take();
  if (token.kind !== 'global') return undefined;
  if (!context.symbols.has(token.text) && !token.text.startsWith('llvm.'))
    noteDangling(context, `@${quoteName(token.text)}`, token);
  context.mentioned.add(token.text);
  const name = renamed.get(token.text);
  return name && `@${quoteName(name)}`;
}

function carryBody(context: Context, end: number, renamed: ReadonlyMap<string, string>): string {
  const { cursor } = context;
  const pieces: string[] = [];
  let copied = cursor.token.start;
  while (cursor.token.start < end) {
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

/** `cause` completes the sentence "The function …". `renamed` maps the names of outdated intrinsics. */
export function carryFunction(
  context: Context,
  header: Header,
  cause: string,
  renamed: ReadonlyMap<string, string>,
): { record: UnmodelledFunction; text: string } {
  const { cursor } = context;
  cursor.seek(header.end);
  const { start } = cursor.token;
  if (!cursor.is('{')) throw cursor.expected("'{'");
  cursor.skip();
  const span = cursor.spanFrom(header.entry.start);
  const loopHeaders = innermostLoopHeaders(cursor.textFrom(start));
  const body = cursor.visit(start, () => carryBody(context, span.end, renamed));
  const reason = `The function ${cause}, which Loopstage does not model.`;
  return {
    record: { name: header.name.text, reason, span, loopHeaders },
    text: `${printHeader(header)} ${body}`,
  };
}
