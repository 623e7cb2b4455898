/**
 * Type-based alias analysis: clang tags each access with its C type, and the types form a tree with `char` near
 * the root. Two accesses can overlap only if one type is an ancestor of the other.
 */
import type { Module } from './module';

const isReference = (field: string | undefined): field is string => field !== undefined && /^!\w/.test(field);

interface Tag {
  /** The accessed type and its ancestors, the root last. */
  readonly lineage: readonly string[];
  /** For a struct member: the struct, and the member's offset in it. */
  readonly member?: { readonly struct: string; readonly offset: string };
}

function readTag({ metadata }: Module, reference: string): Tag | undefined {
  const [base, accessed, offset] = metadata.get(reference) ?? [];
  // In the oldest format the tag is the type itself, and begins with its name.
  const structPath = isReference(base);
  const lineage: string[] = [];
  for (let type = structPath ? accessed : reference; isReference(type) && !lineage.includes(type);) {
    const node = metadata.get(type);
    if (!node || isReference(node[0])) return undefined;
    lineage.push(type);
    type = node[1];
  }
  if (lineage.length === 0) return undefined;
  return { lineage, member: structPath && base !== accessed ? { struct: base, offset } : undefined };
}

/** The tags are the `!tbaa` attachments of two accesses. A missing or unfamiliar tag rules nothing out. */
export function tbaaMayAlias(module: Module, tagA: string | undefined, tagB: string | undefined): boolean {
  if (tagA === undefined || tagB === undefined || tagA === tagB) return true;
  const [a, b] = [readTag(module, tagA), readTag(module, tagB)];
  if (!a || !b || a.lineage.at(-1) !== b.lineage.at(-1)) return true;
  if (a.member && a.member.struct === b.member?.struct) return a.member.offset === b.member.offset;
  return a.lineage.includes(b.lineage[0]) || b.lineage.includes(a.lineage[0]);
}
