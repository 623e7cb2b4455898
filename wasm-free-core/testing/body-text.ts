// Writes the statements of a generated loop, and the phis that carry values from one iteration to the next.
import { FunctionText } from './function-text';
import type { AddressPlan, Choice, LoopPlan, NumberType, StatementPlan } from './loop-plan';

export interface Operand {
  readonly type: NumberType;
  readonly text: string;
}

const INT_OPERATORS = ['add', 'mul', 'xor', 'sub', 'or', 'and', 'shl', 'ashr', 'smax', 'umin'];
const FLOAT_OPERATORS = ['fadd', 'fmul', 'fsub', 'fmuladd', 'maxnum'];

const isFloat = (type: NumberType): boolean => !type.startsWith('i');
export const bitsOf = (type: NumberType): number =>
  type === 'float' ? 32 : type === 'double' ? 64 : Number(type.slice(1));
const intOf = (bits: number): NumberType => `i${bits}` as NumberType;
export const constant = (type: NumberType, value: number): string =>
  isFloat(type) ? value.toFixed(1) : String(value);
export const choose = <T>(options: readonly T[], choice: Choice): T => options[choice % options.length];

export class BodyWriter {
  readonly code = new FunctionText();
  /** Those that the next statement can use, the newest last. */
  readonly values: Operand[];
  readonly counter: Operand;
  readonly index: NumberType;
  /** The arrays that only conditions read. */
  readonly flags = new Set<string>();
  /** The phis of the header. `next` writes the code for the next value. */
  private readonly phis = new Map<string, { type: string; first: string; next: () => string }>();

  constructor(private readonly plan: LoopPlan) {
    this.index = intOf(plan.pointerBits);
    this.counter = { type: intOf(plan.counter.bits), text: '%i' };
    const carried = plan.carried.map(({ type }, position) => ({ type, text: `%carried${position}` }));
    this.values = [{ type: 'i32', text: '%k' }, this.counter, ...carried];
  }

  private emit(instruction: string): string {
    return this.code.emit(instruction);
  }

  carry(name: string, type: string, first: string, next: () => string): void {
    this.phis.set(name, { type, first, next });
  }

  /** A float becomes an integer by its bits, since converting its value may give poison. */
  private convert({ type: from, text }: Operand, to: NumberType, extension = 'sext'): string {
    if (from === to) return text;
    if (isFloat(from) && !isFloat(to)) {
      const type = intOf(bitsOf(from));
      return this.convert({ type, text: this.emit(`bitcast ${from} ${text} to ${type}`) }, to);
    }
    const [widen, narrow] = isFloat(from) ? ['fpext', 'fptrunc'] : [extension, 'trunc'];
    const opcode = isFloat(to) && !isFloat(from) ? 'sitofp' : bitsOf(to) > bitsOf(from) ? widen : narrow;
    return this.emit(`${opcode} ${from} ${text} to ${to}`);
  }

  pick(choice: Choice): Operand {
    return choose(this.values.toReversed(), choice);
  }

  operand(choice: Choice, type: NumberType): string {
    return this.convert(this.pick(choice), type, choice % 2 === 0 ? 'sext' : 'zext');
  }

  /** A pointer that steps through an array. Its next value is its name and `.next`. */
  walker(name: string, base: string, type: NumberType, stride: number): string {
    this.carry(name, 'ptr', base, () => {
      this.code.add(`${name}.next = getelementptr inbounds ${type}, ptr ${name}, ${this.index} ${stride}`);
      return `${name}.next`;
    });
    return name;
  }

  /** Loads this iteration's element of an array that nothing writes. */
  element(array: string, type: NumberType): string {
    this.flags.add(array);
    return this.emit(`load ${type}, ptr ${this.walker(`${array}.at`, array, type, 1)}`);
  }

  private address({ array, mode, stride, offset }: AddressPlan, choice: Choice): Operand {
    const { index, plan } = this;
    const position = array % plan.arrays.length;
    const { type } = plan.arrays[position];
    const element = (base: string, at: string | number): string =>
      at === 0 ? base : this.emit(`getelementptr inbounds ${type}, ptr ${base}, ${index} ${at}`);
    const base = `%a${position}`;
    if (mode === 'indirect')
      return { type, text: element(base, this.emit(`and ${index} ${this.operand(choice, index)}, 7`)) };
    if (mode === 'walking')
      return { type, text: element(this.walker(`%p${position}.${stride}`, base, type, stride), offset) };
    const isUnsigned = plan.counter.test === 'unsigned' && plan.counter.limit !== 'pointer';
    let at = this.convert(this.counter, index, isUnsigned ? 'zext' : 'sext');
    if (stride !== 1) at = this.emit(`mul nsw ${index} ${at}, ${stride}`);
    if (offset !== 0) at = this.emit(`add nsw ${index} ${at}, ${offset}`);
    return { type, text: element(base, at) };
  }

  private compute(type: NumberType, choice: Choice, a: string, b: string): string {
    const operator = choose(isFloat(type) ? FLOAT_OPERATORS : INT_OPERATORS, choice);
    if (operator === 'shl' || operator === 'ashr') return this.emit(`${operator} ${type} ${a}, 2`);
    if (!/max|min|muladd/.test(operator)) return this.emit(`${operator} ${type} ${a}, ${b}`);
    const operands = operator === 'fmuladd' ? [a, '0.5', b] : [a, b];
    const callee = `${type} @llvm.${operator}.${isFloat(type) ? 'f' : 'i'}${bitsOf(type)}`;
    this.code.declarations.add(`declare ${callee}(${operands.map(() => type).join(', ')})`);
    return this.emit(`call ${callee}(${operands.map((operand) => `${type} ${operand}`).join(', ')})`);
  }

  private divide(type: NumberType, choice: Choice, a: string, b: string): string {
    if (isFloat(type)) return this.emit(`fdiv ${type} ${a}, ${b}`);
    const divisor = this.emit(`add ${type} ${this.emit(`and ${type} ${b}, 15`)}, 1`);
    return this.emit(`${choose(['sdiv', 'udiv', 'srem', 'urem'], choice)} ${type} ${a}, ${divisor}`);
  }

  private access({ kind, operator, operands, address }: StatementPlan): void {
    const { type, text: pointer } = this.address(address, operands[2]);
    const loaded = kind === 'store' ? undefined : this.emit(`load ${type}, ptr ${pointer}`);
    if (kind !== 'load') {
      const operand = this.operand(operands[0], type);
      const stored = loaded ? this.compute(type, operator, loaded, operand) : operand;
      this.code.add(`store ${type} ${stored}, ptr ${pointer}`);
    }
    if (loaded) this.values.push({ type, text: loaded });
  }

  statement(statement: StatementPlan): void {
    const { kind, operator, operands } = statement;
    if (kind === 'load' || kind === 'store' || kind === 'update') return this.access(statement);
    // Most operations keep the type that they are given, so that chains are not mostly casts.
    const type = operands[2] % 3 === 2 ? statement.type : this.pick(operands[0]).type;
    const a = this.operand(operands[0], type);
    const b = operands[1] % 4 === 0 ? constant(type, 3) : this.operand(operands[1], type);
    let text: string;
    if (kind === 'select') {
      const condition = this.emit(`${isFloat(type) ? 'fcmp olt' : 'icmp slt'} ${type} ${a}, ${b}`);
      text = this.emit(`select i1 ${condition}, ${type} ${this.operand(operands[2], type)}, ${type} ${b}`);
    } else text = kind === 'divide' ? this.divide(type, operator, a, b) : this.compute(type, operator, a, b);
    this.values.push({ type, text });
  }

  /** Works out the next value of every phi. This block must be the latch. */
  finishIteration(): void {
    const { carried } = this.plan;
    for (const [position, { type, from, source }] of carried.entries()) {
      const name = `%carried${position}`;
      const other = source % carried.length;
      let next =
        from === 'phi'
          ? this.convert({ type: carried[other].type, text: `%carried${other}` }, type)
          : this.operand(source, type);
      if (from === 'reduction') {
        next = this.compute(type, source % 3, name, next);
        this.values.push({ type, text: next });
      }
      this.carry(name, type, constant(type, 2 * position + 3), () => next);
    }
    for (const [name, { type, first, next }] of this.phis)
      this.code.phi('loop', name, type, [
        [first, 'entry'],
        [next(), this.code.label],
      ]);
  }
}
