// Writes the branches of a generated loop: those that rejoin, and the side exits.
import { type BodyWriter, type Operand, choose, constant } from './body-text';
import type { ExitPlan, NumberType, StatementPlan } from './loop-plan';

/** An edge out of the loop, and what it hands on. */
export interface Departure {
  readonly from: string;
  readonly values: readonly Operand[];
}

/** A branch whose arms are being written. */
interface Fork {
  readonly join: string;
  /** The arms that have yet to begin. */
  readonly waiting: string[];
  /** How many values there were before it. */
  readonly scope: number;
  /** The type of the variable that the arms assign. */
  readonly type: NumberType;
  readonly incoming: [string, string][];
}

const DEEPEST = 3;
const CASES = 3;

export class ControlWriter {
  /** By the block that they lead to. */
  readonly departures = new Map<string, Departure[]>();
  private readonly forks: Fork[] = [];
  private conditions = 0;

  constructor(private readonly body: BodyWriter) {}

  /** Goes on in the block `stay` unless the condition holds. */
  leave(condition: string, target: string, values: readonly Operand[], stay: string, inverted = false): void {
    const { code } = this.body;
    const from = inverted ? code.branch(condition, stay, target) : code.branch(condition, target, stay);
    this.departures.set(target, [...(this.departures.get(target) ?? []), { from, values }]);
  }

  /**
   * A condition that data can make true or false, whatever else the loop does: each has an array that nothing writes.
   * With `inverted`, it holds when the loop is to go on.
   */
  condition({ kind, operand, inverted }: ExitPlan): string {
    const { body } = this;
    const { code } = body;
    const array = `%c${this.conditions++}`;
    const load = (type: NumberType, base = array): string => body.element(base, type);
    const compare = ([leaves, stays]: readonly [string, string], operands: string): string =>
      code.emit(`${leaves.startsWith('o') ? 'fcmp' : 'icmp'} ${inverted ? stays : leaves} ${operands}`);
    const [equal, above] = [['eq', 'ne'] as const, ['ugt', 'ule'] as const];
    switch (kind) {
      case 'key':
        return compare(equal, `i32 ${load('i32')}, %k`);
      case 'byte':
        return compare(equal, `i32 ${code.emit(`zext i8 ${load('i8')} to i32`)}, 200`);
      case 'pair':
        return compare(equal, `i16 ${code.emit(`and i16 ${load('i16')}, ${load('i16', `${array}b`)}`)}, 15`);
      case 'float':
        return compare(['ogt', 'ule'], `float ${code.emit(`fmul float ${load('float')}, 3.0`)}, 100.0`);
      case 'computed': {
        const sum = code.emit(`add i32 ${body.operand(operand, 'i32')}, ${load('i32')}`);
        return compare(choose([equal, ['slt', 'sge']], operand), `i32 ${sum}, -77`);
      }
      case 'sum': {
        const total = (): string => code.emit(`add i32 ${array}.sum, ${load('i32')}`);
        body.carry(`${array}.sum`, 'i32', '0', total);
        const text = total();
        body.values.push({ type: 'i32', text });
        return compare(above, `i32 ${text}, 900`);
      }
    }
  }

  exit(plan: ExitPlan): void {
    const { body } = this;
    const condition = this.condition(plan);
    const stay = body.code.fresh('stay');
    const values = plan.liveOuts.map((choice) => body.pick(choice));
    this.leave(condition, plan.target === 0 ? 'exit' : `exit${plan.target}`, values, stay, plan.inverted);
    body.code.begin(stay);
  }

  /** What a branch tests: a fresh number, so that data can take each arm, and perhaps a value of the body as well. */
  private selector({ operands }: StatementPlan): string {
    const { body } = this;
    const loaded = body.element(body.code.fresh('%s'), 'i32');
    return operands[1] % 2 === 0
      ? loaded
      : body.code.emit(`xor i32 ${loaded}, ${body.operand(operands[0], 'i32')}`);
  }

  private fork(statement: StatementPlan): void {
    const { code, values } = this.body;
    const selector = this.selector(statement);
    const arms = Array.from({ length: statement.kind === 'if' ? 2 : CASES + 1 }, () => code.fresh('arm'));
    if (statement.kind === 'if') code.branch(code.emit(`icmp sgt i32 ${selector}, 2`), arms[0], arms[1]);
    else {
      // The last case shares the arm of one of the others.
      const cases = [...arms.slice(0, CASES), choose(arms, statement.operator)].map(
        (arm, value) => `i32 ${value}, label %${arm}`,
      );
      code.end(`switch i32 ${selector}, label %${arms[CASES]} [ ${cases.join(' ')} ]`);
    }
    const [first, ...waiting] = arms;
    this.forks.push({
      join: code.fresh('join'),
      waiting,
      scope: values.length,
      type: statement.type,
      incoming: [],
    });
    code.begin(first);
  }

  /** Each arm assigns its newest value, or a constant if it made none. The last arm closes the fork. */
  private nextArm(): void {
    const { body, forks } = this;
    const { code, values } = body;
    const { join, waiting, scope, type, incoming } = forks[forks.length - 1];
    const isEmpty = values.length === scope && incoming.length % 2 === 0;
    incoming.push([isEmpty ? constant(type, incoming.length) : body.operand(0, type), code.jump(join)]);
    values.length = scope;
    code.begin(waiting.shift() ?? join);
    if (code.label !== join) return;
    forks.pop();
    code.phi(join, `%${join}.value`, type, incoming);
    values.push({ type, text: `%${join}.value` });
  }

  /** Closes forks until this many are open. */
  close(depth: number): void {
    while (this.forks.length > depth) this.nextArm();
  }

  /** One that has no place here, such as an `else` outside any branch, is passed over. */
  statement(statement: StatementPlan): void {
    const depth = this.forks.length;
    if (statement.kind === 'end') this.close(Math.max(0, depth - 1));
    else if (statement.kind !== 'else' && depth < DEEPEST) this.fork(statement);
    else if (depth > 0) this.nextArm();
  }
}
