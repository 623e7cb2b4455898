/** Warns of valid C that is seldom what its writer meant, and that would be scheduled as written. */
import type { Diagnostic, Span } from '../../diagnostics';
import { type Expression, type Node, type Statement, nodesIn, targetOf } from './syntax';

const TAB = '    ';

const warning = (code: string, message: string, span: Span): Diagnostic => ({
  severity: 'warning',
  code,
  message,
  span,
});

function indentationAt(text: string, offset: number): number {
  const line = text.slice(text.lastIndexOf('\n', offset) + 1, offset);
  return line.slice(0, line.length - line.trimStart().length).replaceAll('\t', TAB).length;
}

/** `for (...);` before what looks like its body. A semicolon on a line of its own is meant. */
function straySemicolon(statement: Statement, next: Statement | undefined, text: string): Diagnostic[] {
  let loop = statement;
  while (loop.kind === 'loop' && loop.body.kind === 'loop') loop = loop.body;
  if (loop.kind !== 'loop' || !next) return [];
  const { span } = loop.body;
  if (text[span.start] !== ';' || next.span.start < span.end) return [];
  if (text.slice(loop.span.start, span.start).split('\n').at(-1)?.trim() === '') return [];
  // Within one line there is no indentation to go by, but `while (*p++);` is whole without a body.
  const looksLikeBody = text.slice(span.end, next.span.start).includes('\n')
    ? indentationAt(text, next.span.start) > indentationAt(text, loop.span.start)
    : !nodesIn([loop.condition]).some(targetOf);
  if (next.kind !== 'block' && (!looksLikeBody || next.kind === 'return' || next.kind === 'declaration'))
    return [];
  const message = `This ";" is the whole body of the "${loop.form}", so what follows runs once, after the loop. Remove it, or write {} if the loop is meant to be empty.`;
  return [warning('empty-loop-body', message, span)];
}

function assignedConstant(condition: Expression | undefined): Diagnostic[] {
  if (condition?.kind !== 'assign' || condition.operator !== '=' || condition.parenthesised) return [];
  if (!nodesIn([condition.right]).every(({ kind }) => /^(number|char|unary|binary|cast)$/.test(kind)))
    return [];
  const message =
    'This condition assigns a constant, so it always goes the same way. Write == to compare, or put the assignment in parentheses if it is meant.';
  return [warning('assignment-as-condition', message, condition.span)];
}

/** The mentions of `x` in `x += y`, `x++` or `x = x + y`. There are none if the node is no such update. */
function updatedIn(node: Node): (Expression & { kind: 'name' })[] {
  const target = targetOf(node);
  if (target?.kind !== 'name') return [];
  if (node.kind !== 'assign' || node.operator !== '=') return [target];
  const reads = nodesIn([node.right], (each) => each.kind === 'binary' && each.operator !== ',').flatMap(
    (each) => (each.kind === 'name' && each.name === target.name ? each : []),
  );
  return reads.length > 0 ? [target, ...reads] : [];
}

/** Follows the text from top to bottom. Whatever takes a variable's address may set it. */
function unsetUpdates(nodes: readonly Node[]): Diagnostic[] {
  const scopeEnds = new Map<Node | undefined, number>();
  /** For each variable that has no value yet, where its scope ends. */
  const unset = new Map<string, number>();
  const warnings: Diagnostic[] = [];
  for (const node of nodes) {
    if (node.kind === 'block') for (const each of node.statements) scopeEnds.set(each, node.span.end);
    if (node.kind === 'loop') scopeEnds.set(node.start, node.span.end);
    if (node.kind === 'declaration')
      for (const { name = '', initializer } of node.declarators)
        unset.set(name, initializer || node.specifiers.storage ? 0 : (scopeEnds.get(node) ?? 0));
    const target = node.kind === 'unary' && node.operator === '&' ? node.operand : targetOf(node);
    if (target?.kind !== 'name') continue;
    if (node.span.start < (unset.get(target.name) ?? 0) && updatedIn(node).length > 0) {
      const message = `"${target.name}" is updated before it has a value, so the result is undefined. Give it a first value where it is declared.`;
      warnings.push(warning('uninitialised', message, target.span));
    }
    unset.delete(target.name);
  }
  return warnings;
}

/** A sum that nothing reads is dead code, and the work on it vanishes from the loop. */
function unusedResults(nodes: readonly Node[]): Diagnostic[] {
  const updates = nodes.flatMap((node) => (node.kind === 'expression' ? updatedIn(node.expression) : []));
  const writes = new Set<Node | undefined>(updates);
  for (const node of nodes) if (node.kind === 'expression') writes.add(targetOf(node.expression));
  const unread = new Set(updates.map(({ name }) => name));
  for (const node of nodes) if (node.kind === 'name' && !writes.has(node)) unread.delete(node.name);
  return nodes
    .filter((node) => node.kind === 'declaration')
    .flatMap(({ specifiers, declarators }) =>
      specifiers.storage || specifiers.qualifiers.volatile ? [] : declarators,
    )
    .filter(({ name = '' }) => unread.has(name))
    .map(({ name, span }) => {
      const message = `"${name}" is computed but never used, so the work on it is removed. Return it, or store it through a pointer.`;
      return warning('unused-result', message, span);
    });
}

/** The slips in a function's body, in the order of `text`, which is the whole source. */
export function slipsIn(statements: readonly Statement[], text: string): Diagnostic[] {
  const nodes = nodesIn([{ kind: 'block', statements, span: { start: 0, end: text.length } }]);
  const local = nodes.flatMap((node) => {
    if (node.kind === 'block')
      return node.statements.flatMap((each, index) =>
        straySemicolon(each, node.statements.at(index + 1), text),
      );
    if (node.kind === 'if') return node.branches.flatMap(({ condition }) => assignedConstant(condition));
    return node.kind === 'loop' ? assignedConstant(node.condition) : [];
  });
  return [...local, ...unsetUpdates(nodes), ...unusedResults(nodes)].sort(
    (a, b) => a.span.start - b.span.start,
  );
}
