// Writes a plan out as LLVM IR: one function around one counted loop of a single block.
import type { AddressPlan, Choice, CounterPlan, LoopPlan, NumberType, StatementPlan } from './loop-plan';

interface Operand {
  readonly type: NumberType;
  readonly text: string;
}

const LAYOUTS = { 32: 'e-p:32:32-i64:64', 64: 'e-i64:64' };
const INT_OPERATORS = ['add', 'mul', 'xor', 'sub', 'or', 'and', 'shl', 'ashr', 'smax', 'umin'];
const FLOAT_OPERATORS = ['fadd', 'fmul', 'fsub', 'fmuladd', 'maxnum'];

const isFloat = (type: NumberType): boolean => !type.startsWith('i');
const bitsOf = (type: NumberType): number =>
  type === 'float' ? 32 : type === 'double' ? 64 : Number(type.slice(1));
const intOf = (bits: number): NumberType => `i${bits}` as NumberType;
const constant = (type: NumberType, value: number): string =>
  isFloat(type) ? value.toFixed(1) : String(value);
const choose = <T>(options: readonly T[], choice: Choice): T => options[choice % options.length];

/** The predicate under which the loop goes on. */
function predicateOf({ test, step, inclusive }: CounterPlan): string {
  return test === 'ne' ? 'ne' : `${test[0]}${step > 0 ? 'l' : 'g'}${inclusive ? 'e' : 't'}`;
}

const swapPredicate = (predicate: string): string =>
  predicate.replace(/[lg]/, (side) => (side === 'l' ? 'g' : 'l'));

const invertPredicate = (predicate: string): string =>
  predicate === 'ne' ? 'eq' : swapPredicate(predicate).replace(/[te]$/, (end) => (end === 't' ? 'e' : 't'));

class LoopWriter {
  private readonly entry: string[] = [];
  private readonly phis: string[] = [];
  private readonly body: string[] = [];
  private readonly declarations = new Set<string>();
  private readonly values: Operand[];

  private readonly counter: Operand;
  private readonly index: NumberType;

  constructor(private readonly plan: LoopPlan) {
    this.index = intOf(plan.pointerBits);
    this.counter = { type: intOf(plan.counter.bits), text: '%i' };
    const carried = plan.carried.map(({ type }, position) => ({ type, text: `%carried${position}` }));
    this.values = [{ type: 'i32', text: '%k' }, this.counter, ...carried];
  }

  private emit(text: string): string {
    const name = `%t${this.body.length}`;
    this.body.push(`${name} = ${text}`);
    return name;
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

  private pick(choice: Choice): Operand {
    return choose(this.values.toReversed(), choice);
  }

  private operand(choice: Choice, type: NumberType): string {
    return this.convert(this.pick(choice), type, choice % 2 === 0 ? 'sext' : 'zext');
  }

  private walker(name: string, base: string, type: NumberType, stride: number): void {
    this.phis.push(`${name} = phi ptr [ ${base}, %entry ], [ ${name}.next, %loop ]`);
    this.body.push(`${name}.next = getelementptr inbounds ${type}, ptr ${name}, ${this.index} ${stride}`);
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
    if (mode === 'walking') {
      const name = `%p${position}.${stride}`;
      if (!this.phis.some((phi) => phi.startsWith(`${name} `))) this.walker(name, base, type, stride);
      return { type, text: element(name, offset) };
    }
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
    this.declarations.add(`declare ${callee}(${operands.map(() => type).join(', ')})`);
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
      this.body.push(`store ${type} ${stored}, ptr ${pointer}`);
    }
    if (loaded) this.values.push({ type, text: loaded });
  }

  private statement(statement: StatementPlan): void {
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

  private carry(): void {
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
      this.phis.push(
        `${name} = phi ${type} [ ${constant(type, 2 * position + 3)}, %entry ], [ ${next}, %loop ]`,
      );
    }
  }

  /** The counter's first value and its bound. */
  private range(): readonly [string | number, string | number] {
    const { step, from, test, inclusive, limit, testsOld } = this.plan.counter;
    const { type } = this.counter;
    const low = test === 'unsigned' ? Math.abs(from) + 2 * Math.abs(step) : from;
    if (typeof limit === 'number') {
      const start = step > 0 ? low : low - step * limit;
      const last = start + step * (testsOld ? limit - 1 : limit);
      return [start, inclusive && test !== 'ne' ? last - Math.sign(step) : last];
    }
    const fixed = limit === 'two parameters' ? '%m' : low;
    let free = '%n';
    if (test === 'ne' && Math.abs(step) > 1) {
      this.entry.push(
        `%span = mul nsw ${type} %n, ${Math.abs(step)}`,
        `%far = add nsw ${type} %span, ${fixed}`,
      );
      free = '%far';
    }
    return step > 0 ? [fixed, free] : [free, fixed];
  }

  /** Returns the test that lets the loop begin. Defines `%test`, which closes it. */
  private count(): string {
    const { counter, arrays } = this.plan;
    const { step, test, inclusive, limit, testsOld, inverted, swapped, wraps } = counter;
    const [start, bound] = this.range();
    const { type } = this.counter;
    const free = limit === 'pointer' || (wraps && Math.abs(step) === 1 && (test === 'ne' || !inclusive));
    const flag = free ? '' : test === 'unsigned' ? 'nuw ' : 'nsw ';
    const stepping =
      flag === 'nuw ' && step < 0 ? `sub nuw ${type} %i, ${-step}` : `add ${flag}${type} %i, ${step}`;
    this.phis.push(`%i = phi ${type} [ ${start}, %entry ], [ %i.next, %loop ]`);
    this.body.push(`%i.next = ${stepping}`);

    const close = (predicate: string, of: string, moving: string, end: string | number): void => {
      const tested = testsOld ? moving : `${moving}.next`;
      const holds = inverted ? invertPredicate(predicate) : predicate;
      this.body.push(
        `%test = icmp ${swapped ? `${swapPredicate(holds)} ${of} ${end}, ${tested}` : `${holds} ${of} ${tested}, ${end}`}`,
      );
    };
    if (limit !== 'pointer') {
      close(predicateOf(counter), type, '%i', bound);
      return `icmp ${predicateOf(counter)} ${type} ${start}, ${bound}`;
    }
    const { index } = this;
    const length = type === index ? '%n' : '%length';
    if (type !== index)
      this.entry.push(`%length = ${bitsOf(type) < bitsOf(index) ? 'sext' : 'trunc'} ${type} %n to ${index}`);
    this.entry.push(
      `%reach = mul nsw ${index} ${length}, ${step}`,
      `%end = getelementptr inbounds ${arrays[0].type}, ptr %a0, ${index} %reach`,
    );
    if (!this.phis.some((phi) => phi.startsWith(`%p0.${step} `)))
      this.walker(`%p0.${step}`, '%a0', arrays[0].type, step);
    close(predicateOf({ ...counter, test: test === 'ne' ? 'ne' : 'unsigned' }), 'ptr', `%p0.${step}`, '%end');
    return `icmp sgt ${type} %n, 0`;
  }

  write(): string {
    const { plan, counter } = this;
    for (const statement of plan.statements) this.statement(statement);
    this.carry();
    const guard = this.count();

    const liveOuts = plan.liveOuts.map((choice) => this.pick(choice));
    const { guarded, inverted } = plan.counter;
    const parameters = [
      `${counter.type} %n, ${counter.type} %m, i32 %k`,
      ...plan.arrays.map(({ noalias }, position) => `ptr ${noalias ? 'noalias ' : ''}%a${position}`),
      'ptr noalias %out',
    ];
    const block = (label: string, ...lines: string[]): string => [`${label}:`, ...lines].join('\n  ');
    return [
      `target datalayout = "${LAYOUTS[plan.pointerBits]}"`,
      `define void @generated(${parameters.join(', ')}) {`,
      block(
        'entry',
        ...this.entry,
        ...(guarded ? [`%any = ${guard}`, 'br i1 %any, label %loop, label %exit'] : ['br label %loop']),
      ),
      block(
        'loop',
        ...this.phis,
        ...this.body,
        `br i1 %test, ${inverted ? 'label %exit, label %loop' : 'label %loop, label %exit'}`,
      ),
      block(
        'exit',
        ...liveOuts.map(
          ({ type, text }, position) =>
            `%r${position} = phi ${type} [ ${text}, %loop ]${guarded ? `, [ ${constant(type, 1)}, %entry ]` : ''}`,
        ),
        ...liveOuts.flatMap(({ type }, position) => [
          `%out${position} = getelementptr i64, ptr %out, i32 ${position}`,
          `store ${type} %r${position}, ptr %out${position}`,
        ]),
        'ret void',
      ),
      '}',
      ...this.declarations,
      '',
    ].join('\n');
  }
}

/** A loop that stores nothing is given a product to hand on, so that it is not dead. */
export function loopText(plan: LoopPlan): string {
  if (plan.statements.some(({ kind }) => kind === 'store' || kind === 'update'))
    return new LoopWriter(plan).write();
  const product = { type: plan.arrays[0].type, from: 'reduction', source: 1 } as const;
  return new LoopWriter({
    ...plan,
    carried: [...plan.carried, product],
    liveOuts: [...plan.liveOuts, 0],
  }).write();
}
