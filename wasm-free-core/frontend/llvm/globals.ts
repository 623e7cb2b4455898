import type { Diagnostic } from '../../diagnostics';
import type { GlobalVariable } from '../../ir/module';
import { printValue, words } from '../../ir/print-instruction';
import { POINTER, quoteName, typeText } from '../../ir/types';
import { readPrefix } from './attributes';
import type { Context } from './context';
import { spanOf } from './cursor';
import { readAttachment, readComdat } from './functions';
import type { Token } from './lexer';
import { isObsolete } from './lower-constants';
import type { Entry } from './outline';
import { signatureText } from './types';
import { readValue } from './values';

export interface GlobalEntry {
  /** In LLVM 22's syntax. */
  readonly text: string;
  /** Absent for an alias. */
  readonly variable?: GlobalVariable;
  readonly warning?: Diagnostic;
}

/** `, align 4`, `, section "…"` and the like. */
function readClauses(context: Context, name: Token, end: number): string {
  const { cursor } = context;
  const clauses: (string | undefined)[] = [];
  while (cursor.accept(',')) {
    if (cursor.is('comdat')) clauses.push(readComdat(context, name));
    else if (cursor.isKind('metadata')) clauses.push(readAttachment(context));
    else {
      const { start } = cursor.expectKind('word', 'a property such as align 4');
      if (cursor.isKind('number') || cursor.isKind('string')) cursor.take();
      clauses.push(cursor.textFrom(start));
    }
  }
  // Attributes may follow. None of them bears on what a loop computes.
  while (cursor.token.start < end && (cursor.isKind('hash') || cursor.isKind('string') || cursor.is('=')))
    cursor.take();
  return clauses.map((clause) => (clause ? `, ${clause}` : '')).join('');
}

function readAliasTarget(context: Context): string {
  const { cursor, types } = context;
  const signature = types.readSignature();
  cursor.expect(',');
  // An expression here is written without its type.
  const isBare = ['bitcast', 'getelementptr', 'addrspacecast', 'inttoptr'].some((opcode) =>
    cursor.is(opcode),
  );
  const target = readValue(context, isBare ? POINTER : types.readSized());
  const type = signature.parameters ? signatureText(signature) : typeText(signature.result);
  return `${type}, ${words(target.kind !== 'expression' && typeText(target.type), printValue(target))}`;
}

/** Reads `@name = …`: a variable, an alias or an ifunc. */
export function readGlobalEntry(context: Context, entry: Entry): GlobalEntry {
  const { cursor, types } = context;
  const name = cursor.take();
  const spelling = `@${quoteName(name.text)}`;
  cursor.expect('=');
  const prefix = readPrefix(cursor);
  if (!['global', 'constant', 'alias', 'ifunc'].some((each) => cursor.is(each)))
    throw cursor.expected("'global' or 'constant'");
  const keyword = cursor.take().text;
  const opening = words(spelling, '=', prefix.join(' '), keyword);
  if (keyword === 'alias' || keyword === 'ifunc')
    return { text: `${opening} ${readAliasTarget(context)}${readClauses(context, name, entry.end)}` };

  types.foreign = undefined;
  const type = types.readSized();
  const isExternal = prefix.includes('external') || prefix.includes('extern_weak');
  const initializer = isExternal ? undefined : readValue(context, type);
  const clauses = readClauses(context, name, entry.end);
  const variable = { name: name.text, type, constant: keyword === 'constant' };
  if (!initializer || !isObsolete(initializer)) {
    const text = words(opening, typeText(type), initializer && printValue(initializer)) + clauses;
    return { text, variable: { ...variable, initializer } };
  }
  const message = `LLVM 22 can no longer express the initial value of ${spelling}, so it is taken to be defined elsewhere.`;
  const space = prefix.find((part) => part.startsWith('addrspace'));
  return {
    text: words(spelling, '= external', space, keyword, typeText(type)),
    variable,
    warning: { severity: 'warning', code: 'obsolete-constant', message, span: spanOf(name) },
  };
}
