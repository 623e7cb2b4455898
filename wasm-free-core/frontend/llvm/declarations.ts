// Decides which declarations the printed module keeps, and adds those that a fragment's carried text needs.
import type { Call } from '../../ir/instructions';
import { quoteName } from '../../ir/types';
import { poison } from '../../ir/values';
import { type Header, printHeader } from './functions';
import { upgradeIntrinsic } from './upgrade-intrinsics';

/**
 * The declared intrinsics whose calls the reader rewrites, each with a name for carried text to go on using. LLVM
 * upgrades that text itself, provided that the old form does not share its name with the new one.
 */
export function outdatedIntrinsics(declarations: readonly Header[]): Map<string, string> {
  const outdated = new Map<string, string>();
  for (const { name, result, parameters } of declarations) {
    const operands = parameters.map(({ type }) => poison(type));
    const call: Call = {
      id: '',
      opcode: 'call',
      type: result,
      operands,
      flags: [],
      callee: name.text,
      effects: 'any',
    };
    const upgraded = upgradeIntrinsic(call);
    if (upgraded?.callee === name.text && upgraded.operands.length === operands.length) continue;
    outdated.set(name.text, name.text.replace(/(p\d+)$/, '$1i8'));
  }
  return outdated;
}

/** By name. `mentioned` holds the names that carried text uses, and `isKnown` tells those that the input provides. */
export function declarationsToPrint(
  declarations: readonly Header[],
  outdated: ReadonlyMap<string, string>,
  mentioned: ReadonlySet<string>,
  isKnown: (name: string) => boolean,
): Map<string, string> {
  const lines = new Map<string, string>();
  for (const header of declarations) {
    const name = outdated.get(header.name.text) ?? header.name.text;
    if (!outdated.has(header.name.text) || mentioned.has(header.name.text))
      lines.set(name, printHeader(header, name));
  }
  // An opaque pointer can be used as anything, and LLVM declares its own intrinsics.
  for (const name of mentioned)
    if (!isKnown(name) && !name.startsWith('llvm.')) lines.set(name, `declare void @${quoteName(name)}(...)`);
  return lines;
}
