/** Checks a file. What is outside the subset is set aside, so that it spoils only the functions that use it. */
import type { Diagnostic } from '../../../diagnostics';
import type { StructType } from '../../../ir/types';
import type { Callee, Variable } from '../checked';
import { Unsupported, typeError } from '../refusals';
import { type Declaration, type FunctionDefinition, nodesIn } from '../syntax';
import { DeclarationChecker } from './declarations';
import { ExpressionChecker } from './expressions';
import { objectOf, requireComplete } from './operators';
import { Scopes } from './scopes';
import { BodyChecker } from './statements';

export interface Program {
  /** Those with a definition, in source order. */
  readonly functions: readonly Callee[];
  readonly refused: readonly { readonly written: FunctionDefinition; readonly refusal: Unsupported }[];
  readonly globals: readonly Variable[];
  readonly structs: readonly StructType[];
}

type Item = Declaration | FunctionDefinition;

class FileChecker {
  readonly functions: Callee[] = [];
  readonly refused: Program['refused'][number][] = [];
  private readonly expressions: ExpressionChecker;
  private readonly declarations: DeclarationChecker;

  constructor(private readonly scopes: Scopes) {
    this.expressions = new ExpressionChecker(scopes);
    this.declarations = new DeclarationChecker(scopes, this.expressions);
  }

  check(item: Item): void {
    try {
      if (item.kind === 'function') this.define(item);
      else this.declarations.declare(item);
    } catch (refusal) {
      if (!(refusal instanceof Unsupported)) throw refusal;
      if (item.kind === 'function') this.refused.push({ written: item, refusal });
      for (const { name = '' } of item.kind === 'function' ? [item.declarator] : item.declarators)
        if (!this.scopes.callees.has(name)) this.scopes.bind(name, { kind: 'refused', refusal });
    }
    this.scopes.current = undefined;
  }

  private define({ specifiers, declarator, body: statements, span }: FunctionDefinition): void {
    const { scopes, expressions, declarations } = this;
    const { types } = expressions;
    const { name = '', derivations } = declarator;
    const written = derivations[derivations.length - 1];
    if (written.kind !== 'function') throw new Error('only a function has a body');
    const result = types.derive(types.base(specifiers), {
      ...declarator,
      derivations: derivations.slice(0, -1),
    });
    const variadic = written.variadic && written.parameters.length > 0;
    const [{ type, parameters }, prologue] = types.withLengths(() =>
      scopes.inside(() => types.signature(result, { ...written, variadic }, declarator.span)),
    );
    const declared = declarations.declareFunction(name, type, declarator.span);
    if (declared.definition) typeError(`"${name}" is already defined.`, declarator.span);
    if (variadic) throw new Unsupported('A variable argument list', declarator.span);
    if (result.kind !== 'void') requireComplete(result, specifiers.span);
    const callees = new Set<Callee>();
    scopes.current = { callee: declared, callees };
    const body = scopes.inside(() => {
      for (const variable of parameters) {
        requireComplete(variable.type, variable.span);
        scopes.bind(variable.name, { kind: 'value', value: objectOf(variable, variable.span) });
      }
      return new BodyChecker(scopes, expressions, declarations, result).check(prologue, statements, span);
    });
    const nodes = nodesIn(statements);
    if (result.kind !== 'void' && name !== 'main' && !nodes.some(({ kind }) => kind === 'return')) {
      const message = `"${name}" has no "return", so its result is undefined. Return a value, or declare it void.`;
      scopes.warn('missing-return', message, declarator.span);
    }
    // `do { ... } while (0)` is how a macro spells a block.
    const hasLoop = nodes.some(
      (node) =>
        node.kind === 'goto' ||
        (node.kind === 'loop' && !(node.condition?.kind === 'number' && node.condition.text === '0')),
    );
    declared.definition = { parameters, body, hasLoop, size: nodes.length, callees, span };
    this.functions.push(declared);
  }
}

/** The library's names are in a scope around the file's, so that the file may reuse them. */
export function check(library: readonly Item[], items: readonly Item[], diagnostics: Diagnostic[]): Program {
  const scopes = new Scopes(diagnostics);
  const checker = new FileChecker(scopes);
  for (const item of library) checker.check(item);
  scopes.callees.clear();
  scopes.externals.clear();
  scopes.inside(() => items.forEach((item) => checker.check(item)));
  const { functions, refused } = checker;
  return {
    functions,
    refused,
    globals: [...scopes.externals.values(), ...scopes.statics],
    structs: scopes.structs,
  };
}
