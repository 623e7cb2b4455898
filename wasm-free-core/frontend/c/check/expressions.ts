/** Resolves the names in an expression and gives each part its type. */
import { InputError, type Span } from '../../../diagnostics';
import { counted } from '../../../wording';
import type { Callee, Typed, Variable } from '../checked';
import { isMinOrMax } from '../library';
import { Unsupported, typeError } from '../refusals';
import type { Expression, ExpressionOf, Initializer } from '../syntax';
import {
  CHAR,
  C_DOUBLE,
  INT,
  SIZE,
  alignOf,
  isArithmetic,
  membersOf,
  pointerTo,
  promoted,
  qualified,
  spell,
  unqualified,
} from '../types';
import { characterLiteral, constant, numberLiteral } from './constants';
import { initialize, readInitializer } from './initializers';
import {
  after,
  assignment,
  binary,
  conditional,
  convert,
  convertImplicitly,
  decayed,
  dereference,
  minOrMax,
  objectOf,
  partAt,
  requireComplete,
  scalar,
  sizeOfType,
  unary,
} from './operators';
import type { Scopes } from './scopes';
import { TypeResolver } from './types';

const isObject = ({ kind }: Typed): boolean =>
  kind === 'variable' || kind === 'dereference' || kind === 'part';

/** An argument for which the prototype gives no type. */
function promotedArgument(operand: Typed): Typed {
  const { type, span } = operand;
  requireComplete(type, span);
  return isArithmetic(type)
    ? convert(operand, type.kind === 'floating' ? C_DOUBLE : promoted(type))
    : operand;
}

export class ExpressionChecker {
  readonly types: TypeResolver;

  constructor(private readonly scopes: Scopes) {
    this.types = new TypeResolver(scopes, this);
  }

  value(expression: Expression): Typed {
    return decayed(this.object(expression));
  }

  condition(expression: Expression): Typed {
    return scalar(this.value(expression));
  }

  integerConstant(expression: Expression): bigint {
    const result = this.value(expression);
    if (result.kind === 'constant' && result.type.kind === 'integer') return BigInt(result.value);
    return typeError('An integer constant is needed here.', expression.span);
  }

  /** The expression before an array in it decays to a pointer. */
  object(expression: Expression): Typed {
    const { span } = expression;
    switch (expression.kind) {
      case 'name':
        return this.name(expression.name, span);
      case 'number':
        return numberLiteral(expression.text, span);
      case 'char':
        return characterLiteral(expression.text, span);
      case 'string': {
        const variable = this.scopes.newStatic(
          '.str',
          { kind: 'array', element: qualified(CHAR, { const: true }) },
          span,
        );
        this.initialize(variable, expression);
        return objectOf(variable, span);
      }
      case 'unary':
        return this.unary(expression);
      case 'step':
        return this.update(
          expression.operand,
          expression.operator[0],
          constant(INT, 1, span),
          !expression.prefix,
          span,
        );
      case 'binary':
        return this.chain(expression);
      case 'assign': {
        const { operator, left, right } = expression;
        if (operator !== '=') return this.update(left, operator.slice(0, -1), this.value(right), false, span);
        const target = this.assignable(left);
        return assignment(target, convertImplicitly(this.value(right), target.type), span);
      }
      case 'conditional':
        return conditional(
          this.value(expression.condition),
          this.value(expression.ifTrue),
          this.value(expression.ifFalse),
          span,
        );
      case 'index':
        return this.index(this.value(expression.base), this.value(expression.index), span);
      case 'member':
        return this.member(expression);
      case 'call':
        return this.call(expression);
      case 'cast': {
        const [type, lengths] = this.types.withLengths(() => this.types.typeName(expression.type));
        return after(lengths, convert(this.value(expression.operand), type, span));
      }
      case 'compound-literal':
        return this.compoundLiteral(expression);
      case 'sizeof':
      case 'alignof': {
        const [type, lengths] = this.types.withLengths(() => this.types.typeOf(expression.subject));
        const size = sizeOfType(type, span);
        return expression.kind === 'sizeof' ? after(lengths, size) : constant(SIZE, alignOf(type), span);
      }
      case 'unsupported':
        throw new Unsupported(expression.what, span);
    }
  }

  /** Completes the variable's type. Returns the steps that set a local; a global keeps its contents itself. */
  initialize(variable: Variable, initializer: Initializer, span = variable.span): Typed[] {
    const { type } = variable;
    const { values, length } = readInitializer(type, initializer, this);
    if (type.kind === 'array' && type.length === undefined)
      variable.type = this.types.array(type.element, length, span);
    const first = values.at(0)?.value;
    if (type.const && !type.volatile && isArithmetic(type) && first?.kind === 'constant')
      variable.constant = first;
    if (!variable.global) return initialize(objectOf(variable, span), values);
    variable.contents = values;
    return [];
  }

  private name(name: string, span: Span): Typed {
    const meaning = this.scopes.find(name);
    if (!meaning)
      throw new InputError(
        'undeclared',
        `"${name}" is not declared. Declare it before this line, or make it a parameter.`,
        span,
      );
    if (meaning.kind === 'refused') throw meaning.refusal;
    if (meaning.kind === 'type') typeError(`"${name}" is a type, not a value.`, span);
    const { value } = meaning;
    if (value.kind === 'variable') return objectOf(value.variable, span);
    if (value.kind !== 'function') return { ...value, span };
    this.scopes.current?.callees.add(value.callee);
    return { ...value, type: value.callee.type, span };
  }

  private unary({ operator, operand: written, span }: ExpressionOf<'unary'>): Typed {
    if (operator === '*') return dereference(this.value(written), span);
    if (operator !== '&') return unary(operator, this.value(written), span);
    const operand = this.object(written);
    if (!isObject(operand) && operand.kind !== 'function')
      typeError('"&" needs a variable, an element or a member.', span);
    return { kind: 'address', operand, type: pointerTo(operand.type), span };
  }

  /** `a + b + c + ...` leans left and may be long, so its spine is followed by a loop. */
  private chain(last: Expression): Typed {
    const spine: ExpressionOf<'binary' | 'assign'>[] = [];
    let first = last;
    for (; first.kind === 'binary'; first = first.left) spine.push(first);
    return spine.reduceRight(
      (left, { operator, right, span }) => binary(operator, left, this.value(right), span),
      this.value(first),
    );
  }

  private assignable(written: Expression): Typed {
    const target = this.object(written);
    const { type, span } = target;
    const subject = written.kind === 'name' ? `"${written.name}"` : 'This';
    if (!isObject(target) || written.kind === 'cast' || type.kind === 'function')
      typeError(
        `${subject} cannot be assigned to: it is not a variable, an element or a member.`,
        written.span,
      );
    if (type.kind === 'array')
      typeError(`${subject} is a whole array; assign to its elements instead.`, span);
    if (type.const) typeError(`${subject} is const, so it cannot be assigned to.`, span);
    requireComplete(type, span);
    return target;
  }

  private update(written: Expression, operator: string, value: Typed, yieldsOld: boolean, span: Span): Typed {
    const target = this.assignable(written);
    const type = unqualified(target.type);
    const old: Typed = { kind: 'held', type, span: target.span };
    const operand: Typed =
      value.kind === 'constant' ? value : { kind: 'held', type: value.type, span: value.span };
    const result = convertImplicitly(binary(operator, old, operand, span), type);
    return { kind: 'assign', target, value, update: { old, operand, result, yieldsOld }, type, span };
  }

  private index(base: Typed, index: Typed, span: Span): Typed {
    const [pointer, position] = index.type.kind === 'pointer' ? [index, base] : [base, index];
    if (pointer.type.kind !== 'pointer')
      typeError(`Only an array or a pointer can be indexed, and this is ${spell(base.type)}.`, base.span);
    if (position.type.kind !== 'integer')
      typeError(`An index must be an integer, not ${spell(position.type)}.`, index.span);
    return dereference(binary('+', pointer, position, span), span);
  }

  private member({ base, name, arrow, span }: ExpressionOf<'member'>): Typed {
    const operand = this.value(base);
    const type = operand.type.kind === 'pointer' ? operand.type.to : operand.type;
    if (type.kind !== 'struct')
      typeError(
        `This is ${spell(operand.type)}, which has no members. Declare it with its struct type.`,
        base.span,
      );
    if (arrow !== (operand.type.kind === 'pointer'))
      typeError(
        arrow ? `This is a struct, not a pointer: write .${name}` : `This is a pointer: write ->${name}`,
        span,
      );
    requireComplete(type, span);
    const index = membersOf(type).findIndex((member) => member.name === name);
    if (index < 0) typeError(`${spell(type)} has no member "${name}".`, span);
    return partAt(arrow ? dereference(operand, base.span) : operand, index, span);
  }

  private compoundLiteral({ type: written, initializer, span }: ExpressionOf<'compound-literal'>): Typed {
    const type = this.types.typeName(written);
    const variable = this.scopes.current
      ? { name: '.literal', type, global: false, span }
      : this.scopes.newStatic('.literal', type, span);
    const steps = this.initialize(variable, initializer);
    const address: Typed = {
      kind: 'address',
      operand: objectOf(variable, span),
      type: pointerTo(variable.type),
      span,
    };
    return dereference(after(steps, address), span);
  }

  private call({ callee: written, operands: list, span }: ExpressionOf<'call'>): Typed {
    const given = list.map((operand) => this.value(operand));
    const name = written.kind === 'name' ? written.name : 'this function';
    if (written.kind === 'name' && !this.scopes.find(name)) {
      if (isMinOrMax(name) && given.length === 2)
        return minOrMax(name.toLowerCase(), given[0], given[1], span);
      this.assumeFunction(name, written.span);
    }
    const callee = this.value(written);
    const signature = callee.type.kind === 'pointer' ? callee.type.to : callee.type;
    if (signature.kind !== 'function')
      typeError(`This is ${spell(callee.type)}, not a function, so it cannot be called.`, written.span);
    const { parameters, result, variadic } = signature;
    if (given.length < parameters.length || (given.length > parameters.length && !variadic))
      typeError(
        `A call of ${name} needs ${counted(parameters.length, 'argument')}, not ${given.length}.`,
        span,
      );
    if (result.kind !== 'void') requireComplete(result, span);
    const operands = given.map((operand, index) =>
      index < parameters.length ? convertImplicitly(operand, parameters[index]) : promotedArgument(operand),
    );
    return { kind: 'call', callee, signature, operands, type: unqualified(result), span };
  }

  /** As in C89. Its declaration is most likely in a header. */
  private assumeFunction(name: string, span: Span): void {
    let callee: Callee | undefined = this.scopes.callees.get(name);
    if (!callee) {
      callee = { name, type: { kind: 'function', result: INT, parameters: [], variadic: true } };
      this.scopes.callees.set(name, callee);
      const message = `"${name}" is not declared, so it is taken for a function that returns int. If it is one machine instruction, give its prototype and #pragma loopstage op(${name}, CLASS).`;
      this.scopes.warn('undeclared-function', message, span);
    }
    this.scopes.bind(name, { kind: 'value', value: { kind: 'function', callee, type: callee.type, span } });
  }
}
