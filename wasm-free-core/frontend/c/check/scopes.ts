/** What each name means at the checker's place in the file, and what the file has declared so far. */
import type { Diagnostic, Span } from '../../../diagnostics';
import { Names } from '../../../ir/names';
import type { StructType } from '../../../ir/types';
import type { Callee, Typed, Variable } from '../checked';
import { type Unsupported, typeError } from '../refusals';
import type { CType } from '../types';

export type Meaning =
  /** A variable, a function or an enumeration constant. */
  | { readonly kind: 'value'; readonly value: Typed }
  | { readonly kind: 'type'; readonly type: CType }
  /** Its declaration is outside the subset, and so is whatever uses it. */
  | { readonly kind: 'refused'; readonly refusal: Unsupported };

export class Scopes {
  /** By name: the functions and variables that other files could link with. */
  readonly callees = new Map<string, Callee>();
  readonly externals = new Map<string, Variable>();
  /** Static locals and literals, which have globals of their own. */
  readonly statics: Variable[] = [];
  readonly structs: StructType[] = [];
  readonly madeUpNames = new Names();
  /** The function being checked. */
  current?: { readonly callee: Callee; readonly callees: Set<Callee> };
  /** The tag of a struct or an enum is kept as `tag NAME`, which no variable can be called. */
  private readonly scopes = [new Map<string, Meaning>()];

  constructor(private readonly diagnostics: Diagnostic[]) {}

  warn(code: string, message: string, span: Span): void {
    this.diagnostics.push({ severity: 'warning', code, message, span });
  }

  inside<T>(check: () => T): T {
    this.scopes.push(new Map());
    try {
      return check();
    } finally {
      this.scopes.pop();
    }
  }

  find(name: string): Meaning | undefined {
    return this.scopes.findLast((scope) => scope.has(name))?.get(name);
  }

  findHere(name: string): Meaning | undefined {
    return this.scopes[this.scopes.length - 1].get(name);
  }

  bind(name: string, meaning: Meaning): void {
    this.scopes[this.scopes.length - 1].set(name, meaning);
  }

  /** Binds a name that may be declared only once in its scope. */
  introduce(name: string, value: Typed): void {
    if (this.findHere(name)) typeError(`"${name}" is already declared in this scope.`, value.span);
    this.bind(name, { kind: 'value', value });
  }

  newStatic(name: string, type: CType, span: Span): Variable {
    const variable = { name: this.madeUpNames.fresh(name), type, global: true, span };
    this.statics.push(variable);
    return variable;
  }
}
