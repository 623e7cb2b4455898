// Takes the source's names for variables and fields from debug information.
import { type DataLayout, fieldOffset } from '../../ir/layout';
import type { StructType } from '../../ir/types';
import type { BodyContext } from './context';
import { type Token, unescapeName } from './lexer';
import type { DebugNode, MetadataTable } from './metadata';

/**
 * Reads `(value, variable, expression, …)`, the arguments of a debug record or of a call of `llvm.dbg.*`.
 * The value gets the variable's name if it is all of the variable and not just a way to compute it.
 */
export function readDebugArguments({ cursor, metadata, scope }: BodyContext): void {
  cursor.expect('(');
  const [value, variable, expression] = cursor.list(')', () => {
    cursor.accept('metadata');
    const { start } = cursor.token;
    let last: Token;
    do {
      last = cursor.token;
      cursor.skip();
    } while (!cursor.is(',') && !cursor.is(')'));
    return { last, text: cursor.textFrom(start) };
  });
  if (value?.last.kind !== 'local' || expression?.text !== '!DIExpression()') return;
  const name = metadata.debugNodes.get(variable.text)?.fields.get('name');
  if (name) scope.nameVariable(value.last.text, unescapeName(name));
}

/** The composite types by the names that clang gives their structs, which may be a typedef's. */
function compositesByName({ debugNodes }: MetadataTable): Map<string, DebugNode> {
  const composites = new Map<string, DebugNode>();
  for (const node of debugNodes.values()) {
    const isTypedef = node.fields.get('tag') === 'DW_TAG_typedef';
    const composite = isTypedef ? debugNodes.get(node.fields.get('baseType') ?? '') : node;
    const name = node.fields.get('name');
    if (name && composite?.kind === 'DICompositeType' && composite.fields.has('elements'))
      composites.set(name, composite);
  }
  return composites;
}

/** Returns a function that names a struct's fields, by matching their offsets with those of the source's members. */
export function fieldNamer(
  metadata: MetadataTable,
  layout: DataLayout,
): (struct: StructType) => string[] | undefined {
  const composites = compositesByName(metadata);
  return (struct) => {
    const composite = composites.get(/^(?:struct|class)\.(.*)/.exec(struct.name ?? '')?.[1] ?? '');
    if (!composite) return undefined;
    const namesByBit = new Map<number, string>();
    for (const reference of metadata.tuple(composite.fields.get('elements') ?? '') ?? []) {
      const fields = metadata.debugNodes.get(reference)?.fields;
      if (fields?.get('tag') !== 'DW_TAG_member' || fields.has('extraData')) continue;
      namesByBit.set(Number(fields.get('offset') ?? 0), unescapeName(fields.get('name') ?? ''));
    }
    return struct.fields.map(
      (_, index) => namesByBit.get(8 * fieldOffset(layout, struct, index)) || `field${index}`,
    );
  };
}
