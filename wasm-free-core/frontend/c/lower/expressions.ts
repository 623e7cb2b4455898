/** Lowers an expression for its value, for its place in memory, or as the test of a branch. */
import { phi } from '../../../ir/builder';
import { I1, I64, POINTER, VOID } from '../../../ir/types';
import { type Value, intConstant, local, poison } from '../../../ir/values';
import type { Typed, TypedOf, Variable } from '../checked';
import { alignOf, hasVariableSize, irType, pointerTo } from '../types';
import type { Emitter } from './emitter';
import { globalAddress, scalarConstant } from './globals';
import type { Memory, Place } from './memory';
import { Scalars } from './scalars';

const NOTHING = poison(VOID);

/** Those that first compute their `operand`, and then go on from its value. */
type Continuation = TypedOf<'convert' | 'negate' | 'arithmetic' | 'compare' | 'offset'>;

const isContinuation = (expression: Typed): expression is Continuation =>
  ['convert', 'negate', 'arithmetic', 'compare', 'offset'].includes(expression.kind);

/** The variable or member that an expression starts from. */
function rootName(expression: Typed): string {
  let root = expression;
  while (root.kind !== 'part' && ('operand' in root || 'target' in root))
    root = 'operand' in root ? root.operand : root.target;
  if (root.kind === 'variable') return root.variable.name;
  const owner = root.kind === 'part' ? irType(root.operand.type) : undefined;
  return (root.kind === 'part' && owner?.kind === 'struct' && owner.fieldNames?.[root.index]) || 'element';
}

/** A call gives a struct in a place, and anything else as a value. */
export type Calls = (call: TypedOf<'call' | 'intrinsic'>) => Value | Place;

/** One of these serves one activation of a function: an inlined call has its own, with its own variables. */
export class ExpressionLowering {
  readonly scalars: Scalars;
  private readonly slots = new Map<Variable, Value>();
  private readonly held = new Map<Typed, Value>();

  constructor(
    private readonly emitter: Emitter,
    private readonly memory: Memory,
    private readonly call: Calls,
  ) {
    this.scalars = new Scalars(emitter);
  }

  placeOf(variable: Variable, span = variable.span): Place {
    const { name, type, global } = variable;
    const address =
      this.slots.get(variable) ??
      (global ? globalAddress(name) : this.emitter.slot(name, type, variable.span));
    this.slots.set(variable, address);
    return { address, type, name, span };
  }

  /** For an object, a function, or any expression whose value is a struct. */
  place(expression: Typed): Place {
    const { type, span } = expression;
    switch (expression.kind) {
      case 'variable':
        return this.placeOf(expression.variable, span);
      case 'function':
        return { address: globalAddress(expression.callee.name), type, name: expression.callee.name, span };
      case 'dereference':
        return { address: this.value(expression.operand), type, name: rootName(expression), span };
      case 'part':
        return this.memory.part(this.place(expression.operand), expression.index, span);
      case ',':
        return this.place(this.lastOf(expression));
      case 'conditional':
        return {
          address: this.choose(expression, (arm) => this.place(arm).address),
          type,
          name: 'cond',
          span,
        };
      case 'assign': {
        const [from, to] = [this.place(expression.value), this.place(expression.target)];
        this.memory.copy(to, from);
        return to;
      }
      default: {
        const result = expression.kind === 'call' && this.call(expression);
        if (result && 'address' in result) return result;
        throw new Error(`a ${expression.kind} has no address`);
      }
    }
  }

  /** For its effects alone. */
  evaluate(expression: Typed): void {
    if (expression.type.kind === 'struct') this.place(expression);
    else this.value(expression);
  }

  assignTo(place: Place, expression: Typed): void {
    if (place.type.kind === 'struct') this.memory.copy(place, this.place(expression));
    else this.memory.store(place, this.value(expression));
  }

  /** `a + b + c + ...` leans left and may be long, so its spine is followed by a loop. */
  value(expression: Typed): Value {
    const spine: Continuation[] = [];
    let first = expression;
    for (; isContinuation(first); first = first.operand) spine.push(first);
    return spine.reduceRight((value, next) => this.continue(next, value), this.start(first));
  }

  private start(expression: Exclude<Typed, Continuation>): Value {
    const { type, span } = expression;
    if (type.kind === 'struct') return this.memory.load(this.place(expression));
    switch (expression.kind) {
      case 'constant':
        return scalarConstant(type, expression.value);
      case 'held':
        return this.held.get(expression) ?? NOTHING;
      case 'address':
        return this.place(expression.operand).address;
      case 'not':
      case '&&':
      case '||':
        return this.scalars.fromTruth(this.truth(expression), type, span);
      case ',':
        return this.value(this.lastOf(expression));
      case 'conditional':
        return this.choose(expression, (arm) => this.value(arm));
      case 'assign':
        return this.assign(expression);
      case 'call':
      case 'intrinsic': {
        const result = this.call(expression);
        return 'address' in result ? this.memory.load(result) : result;
      }
      case 'clear':
        this.memory.clear(this.place(expression.target));
        return NOTHING;
      case 'allocate': {
        const { name, element, count } = expression;
        return this.emitter.emit(name, span, {
          opcode: 'alloca',
          type: POINTER,
          elementType: irType(element),
          align: alignOf(element),
          operands: [this.value(count)],
          variable: name,
        });
      }
      default:
        return this.memory.load(this.place(expression));
    }
  }

  private continue(expression: Continuation, value: Value): Value {
    const { scalars } = this;
    const { type, span, operand } = expression;
    switch (expression.kind) {
      case 'arithmetic':
        return scalars.arithmetic(expression.operator, type, value, this.value(expression.right), span);
      case 'compare':
        return scalars.fromTruth(this.compare(expression, value), type, span);
      case 'offset':
        return this.offset(expression, value);
      default:
        return expression.kind === 'negate'
          ? scalars.negate(type, value, span)
          : scalars.convert(value, operand.type, type, span);
    }
  }

  /** An index into a whole array names the array's type, as clang's does, so that labels can say `a[i][j]`. */
  private offset({ operand, right, element, span }: TypedOf<'offset'>, base: Value): Value {
    const whole = operand.kind === 'address' ? operand.operand.type : pointerTo(element);
    const intoArray = whole.kind === 'array' && whole.element === element && !hasVariableSize(whole);
    const operands = [base, ...(intoArray ? [intConstant(I64, 0)] : []), this.value(right)];
    return this.emitter.emit('arrayidx', span, {
      opcode: 'getelementptr',
      flags: ['inbounds'],
      type: POINTER,
      elementType: irType(intoArray ? whole : element),
      operands,
    });
  }

  private compare({ operator, operand, right, span }: TypedOf<'compare'>, left: Value): Value {
    return this.scalars.compare(operator, operand.type, left, this.value(right), span);
  }

  /** Evaluates all but the last operand of a comma. */
  private lastOf({ operands }: { readonly operands: readonly Typed[] }): Typed {
    for (const operand of operands.slice(0, -1)) this.evaluate(operand);
    return operands[operands.length - 1];
  }

  private assign({ target, value: written, update }: TypedOf<'assign'>): Value {
    const value = this.value(written);
    const place = this.place(target);
    if (!update) {
      this.memory.store(place, value);
      return value;
    }
    const old = this.memory.load(place);
    this.held.set(update.old, old).set(update.operand, value);
    const result = this.value(update.result);
    this.memory.store(place, result);
    return update.yieldsOld ? old : result;
  }

  private choose(
    { condition, ifTrue, ifFalse, type, span }: TypedOf<'conditional'>,
    lower: (arm: Typed) => Value,
  ): Value {
    const { emitter } = this;
    const [yes, no, end] = ['true', 'false', 'end'].map((part) => emitter.names.fresh(`cond.${part}`));
    const arm = (label: string, expression: Typed): [Value, string] => {
      emitter.begin(label);
      const incoming: [Value, string] = [lower(expression), emitter.here];
      emitter.jump(end, span);
      return incoming;
    };
    this.branch(condition, yes, no);
    const incoming = [arm(yes, ifTrue), arm(no, ifFalse)];
    emitter.begin(end);
    return type.kind === 'void' ? NOTHING : this.merge('cond', incoming, span);
  }

  private merge(name: string, incoming: readonly [Value, string][], span: Typed['span']): Value {
    const merged = { ...phi(this.emitter.names.fresh(name), incoming[0][0].type, incoming), span };
    this.emitter.add(merged);
    return local(merged);
  }

  /** Whether the expression is not zero, as an `i1`. */
  truth(expression: Typed): Value {
    const { emitter } = this;
    const { type, span } = expression;
    if (expression.kind === 'compare') return this.compare(expression, this.value(expression.operand));
    if (expression.kind === 'not')
      return emitter.emit('not', span, {
        opcode: 'xor',
        type: I1,
        operands: [this.truth(expression.operand), intConstant(I1, 1)],
      });
    if (expression.kind !== '&&' && expression.kind !== '||')
      return this.scalars.isTrue(type, this.value(expression), span);
    const isOr = expression.kind === '||';
    const name = isOr ? 'lor' : 'land';
    const end = emitter.names.fresh(`${name}.end`);
    const incoming = expression.operands.map((operand, index): [Value, string] => {
      const [truth, source] = [this.truth(operand), emitter.here];
      if (index === expression.operands.length - 1) return [truth, source];
      const next = emitter.names.fresh(`${name}.next`);
      emitter.branch(truth, isOr ? end : next, isOr ? next : end, operand.span);
      emitter.begin(next);
      return [intConstant(I1, Number(isOr)), source];
    });
    emitter.begin(end);
    return this.merge(name, incoming, span);
  }

  branch(condition: Typed, ifTrue: string, ifFalse: string): void {
    const { emitter } = this;
    if (condition.kind === 'not') return this.branch(condition.operand, ifFalse, ifTrue);
    if (condition.kind !== '&&' && condition.kind !== '||')
      return emitter.branch(this.truth(condition), ifTrue, ifFalse, condition.span);
    const { kind, operands } = condition;
    for (const operand of operands.slice(0, -1)) {
      const next = emitter.names.fresh(kind === '||' ? 'lor.next' : 'land.next');
      this.branch(operand, kind === '||' ? ifTrue : next, kind === '||' ? next : ifFalse);
      emitter.begin(next);
    }
    this.branch(operands[operands.length - 1], ifTrue, ifFalse);
  }
}
