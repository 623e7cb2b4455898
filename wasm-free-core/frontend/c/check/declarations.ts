/** Binds the names that a declaration introduces. */
import type { Span } from '../../../diagnostics';
import type { Callee, Typed, Variable } from '../checked';
import { typeError } from '../refusals';
import type { Declaration, Declarator, Specifiers } from '../syntax';
import { type CType, type FunctionType, compatible, hasVariableSize, pointerTo, spell } from '../types';
import type { ExpressionChecker } from './expressions';
import { assignment, dereference, inElements, objectOf, requireComplete } from './operators';
import type { Scopes } from './scopes';

const saysNothing = ({ parameters, variadic }: FunctionType): boolean => variadic && parameters.length === 0;

const agree = (a: FunctionType, b: FunctionType): boolean =>
  compatible(a.result, b.result) &&
  (saysNothing(a) ||
    saysNothing(b) ||
    (a.parameters.length === b.parameters.length &&
      a.parameters.every((type, index) => compatible(type, b.parameters[index]))));

export class DeclarationChecker {
  constructor(
    private readonly scopes: Scopes,
    private readonly expressions: ExpressionChecker,
  ) {}

  /** Returns what must run where the declaration stands. */
  declare({ specifiers, declarators }: Declaration): Typed[] {
    const { types } = this.expressions;
    const base = types.base(
      specifiers,
      specifiers.storage === 'typedef' ? declarators.at(0)?.name : undefined,
    );
    return declarators.flatMap((declarator) => {
      const [type, lengths] = types.withLengths(() => types.derive(base, declarator));
      if (lengths.length > 0 && !this.scopes.current)
        typeError('Outside a function, the length of an array must be a constant.', lengths[0].span);
      return [...lengths, ...this.declareOne(specifiers, declarator, type)];
    });
  }

  declareFunction(name: string, type: FunctionType, span: Span): Callee {
    const callee = this.scopes.callees.get(name) ?? { name, type };
    if (this.scopes.externals.has(name)) typeError(`"${name}" is already a variable.`, span);
    if (!agree(callee.type, type))
      typeError(`"${name}" was declared, or called without a prototype, with other types than these.`, span);
    if (!saysNothing(type)) callee.type = type;
    this.scopes.callees.set(name, callee);
    this.scopes.bind(name, { kind: 'value', value: { kind: 'function', callee, type, span } });
    return callee;
  }

  private declareOne(
    { storage }: Specifiers,
    { name = '', initializer, span }: Declarator,
    type: CType,
  ): Typed[] {
    const { scopes } = this;
    if (storage === 'typedef' || type.kind === 'function') {
      if (initializer) typeError('Only a variable can have an initialiser.', initializer.span);
      if (storage !== 'typedef' && type.kind === 'function') this.declareFunction(name, type, span);
      else scopes.bind(name, { kind: 'type', type });
      return [];
    }
    if (!initializer && (storage !== 'extern' || type.kind !== 'array')) requireComplete(type, span);
    if (hasVariableSize(type) && storage)
      typeError(`The length of a ${storage} array must be a constant.`, span);
    if (hasVariableSize(type) && !initializer) return [this.variableLengthArray(name, type, span)];
    const variable = this.variable(name, type, storage, span);
    if (initializer && variable.contents?.length) typeError(`"${name}" is already defined.`, span);
    if (initializer) return this.expressions.initialize(variable, initializer, span);
    if (variable.global && storage !== 'extern') variable.contents ??= [];
    return [];
  }

  private variable(name: string, type: CType, storage: Specifiers['storage'], span: Span): Variable {
    const { scopes } = this;
    if (scopes.current && storage !== 'extern') {
      const variable = storage
        ? scopes.newStatic(`${scopes.current.callee.name}.${name}`, type, span)
        : { name, type, global: false, span };
      scopes.introduce(name, objectOf(variable, span));
      return variable;
    }
    const variable = scopes.externals.get(name) ?? { name, type, global: true, span };
    if (scopes.callees.has(name)) typeError(`"${name}" is already a function.`, span);
    if (!compatible(variable.type, type))
      typeError(`"${name}" was declared before as ${spell(variable.type)}.`, span);
    if (type.kind === 'array' && type.length !== undefined) variable.type = type;
    scopes.externals.set(name, variable);
    scopes.bind(name, { kind: 'value', value: objectOf(variable, span) });
    return variable;
  }

  /** Its name stands for what a hidden pointer points at. */
  private variableLengthArray(name: string, type: CType, span: Span): Typed {
    const pointer = objectOf({ name, type: pointerTo(type), global: false, span }, span);
    this.scopes.introduce(name, dereference(pointer, span));
    return assignment(
      pointer,
      { kind: 'allocate', name, ...inElements(type, span), type: pointer.type, span },
      span,
    );
  }
}
