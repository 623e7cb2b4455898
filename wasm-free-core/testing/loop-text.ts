// Writes a plan out as LLVM IR: one function around one loop.
import { BodyWriter, type Operand, bitsOf, constant } from './body-text';
import { ControlWriter } from './control-text';
import type { FunctionText } from './function-text';
import { CONTROL_STATEMENTS, type CounterPlan, type LoopPlan } from './loop-plan';

const LAYOUTS = { 32: 'e-p:32:32-i64:64', 64: 'e-i64:64' };

/** The predicate under which the loop goes on. */
function predicateOf({ test, step, inclusive }: CounterPlan): string {
  return test === 'ne' ? 'ne' : `${test[0]}${step > 0 ? 'l' : 'g'}${inclusive ? 'e' : 't'}`;
}

const swapPredicate = (predicate: string): string =>
  predicate.replace(/[lg]/, (side) => (side === 'l' ? 'g' : 'l'));

const invertPredicate = (predicate: string): string =>
  predicate === 'ne' ? 'eq' : swapPredicate(predicate).replace(/[te]$/, (end) => (end === 't' ? 'e' : 't'));

/** What ends the loop, apart from its side exits. */
interface Ending {
  /** Writes the test that lets the loop begin, if it has one. */
  readonly guard?: () => string;
  /** Writes the test, on the values of this iteration or of the next. It holds if the loop goes on, unless the plan inverts it. */
  readonly test: (suffix: '' | '.next') => string;
}

class LoopWriter {
  private readonly body: BodyWriter;
  private readonly control: ControlWriter;
  private readonly code: FunctionText;

  constructor(private readonly plan: LoopPlan) {
    this.body = new BodyWriter(plan);
    this.control = new ControlWriter(this.body);
    this.code = this.body.code;
  }

  /** The counter's first value and its bound. */
  private range(): readonly [string | number, string | number] {
    const { step, from, test, inclusive, limit, testsOld } = this.plan.counter;
    const { type } = this.body.counter;
    const low = test === 'unsigned' ? Math.abs(from) + 2 * Math.abs(step) : from;
    if (typeof limit === 'number') {
      const start = step > 0 ? low : low - step * limit;
      const last = start + step * (testsOld ? limit - 1 : limit);
      return [start, inclusive && test !== 'ne' ? last - Math.sign(step) : last];
    }
    const fixed = limit === 'two parameters' ? '%m' : low;
    let free = '%n';
    if (test === 'ne' && Math.abs(step) > 1) {
      this.code.add(`%span = mul nsw ${type} %n, ${Math.abs(step)}`);
      this.code.add(`%far = add nsw ${type} %span, ${fixed}`);
      free = '%far';
    }
    return step > 0 ? [fixed, free] : [free, fixed];
  }

  private compare(predicate: string, type: string, moving: string, end: string | number): string {
    const { inverted, swapped } = this.plan.counter;
    const holds = inverted ? invertPredicate(predicate) : predicate;
    return this.code.emit(
      `icmp ${swapped ? `${swapPredicate(holds)} ${type} ${end}, ${moving}` : `${holds} ${type} ${moving}, ${end}`}`,
    );
  }

  /** Sets up the counter, which even a loop that does not count has for its addresses. */
  private count(): Ending {
    const { body, code } = this;
    const { counter } = this.plan;
    const { step, test, inclusive, limit, wraps } = counter;
    const [start, bound] = this.range();
    const { type } = body.counter;
    const isUntested = limit === 'pointer' || limit === 'sentinel' || limit === 'list';
    const free = isUntested || (wraps && Math.abs(step) === 1 && (test === 'ne' || !inclusive));
    const flag = free ? '' : test === 'unsigned' ? 'nuw ' : 'nsw ';
    const stepping =
      flag === 'nuw ' && step < 0 ? `sub nuw ${type} %i, ${-step}` : `add ${flag}${type} %i, ${step}`;
    body.carry('%i', type, String(start), () => {
      code.add(`%i.next = ${stepping}`);
      return '%i.next';
    });
    if (limit === 'pointer') return this.runPointer();
    if (limit === 'list') return this.walkList();
    if (limit === 'sentinel') return this.seekSentinel();
    return {
      guard: () => code.emit(`icmp ${predicateOf(counter)} ${type} ${start}, ${bound}`),
      test: (suffix) => this.compare(predicateOf(counter), type, `%i${suffix}`, bound),
    };
  }

  private runPointer(): Ending {
    const { body, code } = this;
    const { counter, arrays } = this.plan;
    const { index } = body;
    const { type } = body.counter;
    const length =
      type === index
        ? '%n'
        : code.emit(`${bitsOf(type) < bitsOf(index) ? 'sext' : 'trunc'} ${type} %n to ${index}`);
    const reach = code.emit(`mul nsw ${index} ${length}, ${counter.step}`);
    const end = code.emit(`getelementptr inbounds ${arrays[0].type}, ptr %a0, ${index} ${reach}`);
    const pointer = body.walker(`%p0.${counter.step}`, '%a0', arrays[0].type, counter.step);
    const predicate = predicateOf({ ...counter, test: counter.test === 'ne' ? 'ne' : 'unsigned' });
    return {
      guard: () => code.emit(`icmp sgt ${type} %n, 0`),
      test: (suffix) => this.compare(predicate, 'ptr', `${pointer}${suffix}`, end),
    };
  }

  private seekSentinel(): Ending {
    const { body, code } = this;
    body.flags.add('%text');
    const pointer = body.walker('%text.at', '%text', 'i8', 1);
    return { test: (suffix) => this.compare('ne', 'i8', code.emit(`load i8, ptr ${pointer}${suffix}`), 0) };
  }

  private walkList(): Ending {
    const { body, code } = this;
    body.carry('%node', 'ptr', '%head', () => {
      code.add('%node.next = load ptr, ptr %node');
      return '%node.next';
    });
    return {
      guard: () => code.emit('icmp ne ptr %head, null'),
      // The first node has been used by then, so only the next one can be null.
      test: (suffix) => this.compare('ne', 'ptr', `%node${this.plan.topTested ? suffix : '.next'}`, 'null'),
    };
  }

  private liveOuts(): Operand[] {
    const chosen = this.plan.liveOuts.map((choice) => this.body.pick(choice));
    return this.stores ? chosen : [...chosen, { type: 'i32', text: '%product' }];
  }

  private get stores(): boolean {
    return this.plan.statements.some(({ kind }) => kind === 'store' || kind === 'update');
  }

  /** A loop that stores nothing is given a product to hand on, which cannot be folded away, so that it is not dead. */
  private multiply(): void {
    const { body, code } = this;
    const factor = code.emit(`add i32 ${body.operand(0, 'i32')}, ${body.element('%factors', 'i32')}`);
    body.carry('%product', 'i32', '1', () => code.emit(`mul i32 %product, ${factor}`));
  }

  /** Goes on to `stay` while the ending's test holds, and the plan's second condition too. */
  private close({ test }: Ending, suffix: '' | '.next', stay: string): void {
    const { code, control, plan } = this;
    const { inverted } = plan.counter;
    const values = this.liveOuts();
    let condition = test(suffix);
    if (plan.topTested && plan.conjunct) {
      const [right, both] = ['and.right', 'and.end'];
      const left = inverted ? code.branch(condition, both, right) : code.branch(condition, right, both);
      code.begin(right);
      const second = control.condition({ ...plan.conjunct, inverted: !inverted });
      condition = '%and';
      code.phi(both, condition, 'i1', [
        [String(inverted), left],
        [second, code.jump(both)],
      ]);
      code.begin(both);
      // What the second condition computed does not reach the body on every path.
      if (plan.conjunct.kind === 'sum') this.body.values.pop();
    }
    control.leave(condition, 'exit', values, stay, !inverted);
  }

  private statements(): void {
    const { body, code, control, plan } = this;
    const { statements, exits } = plan;
    if (plan.counter.limit === 'list') {
      const field = code.emit('getelementptr inbounds { ptr, i32 }, ptr %node, i32 0, i32 1');
      body.values.push({ type: 'i32', text: code.emit(`load i32, ptr ${field}`) });
    }
    for (let position = 0; position <= statements.length; position++) {
      for (const exit of exits) if (exit.position % (statements.length + 1) === position) control.exit(exit);
      const statement = statements.at(position);
      if (statement) (CONTROL_STATEMENTS.includes(statement.kind) ? control : body).statement(statement);
    }
    control.close(0);
  }

  /** Each block after the loop stores what it was handed, in places of its own, and returns its own number. */
  private landings(): void {
    const { code } = this;
    for (const [number, [label, departures]] of [...this.control.departures].entries()) {
      code.begin(label);
      const handed = departures.flatMap((departure) =>
        departure.values.map((value) => ({ ...value, departure })),
      );
      for (const [position, { type, text, departure }] of handed.entries()) {
        const name = `%${label}.value${position}`;
        // Another exit to this block hands over its own first value of that type, if it has one.
        const incoming = departures.map(({ from, values }): [string, string] => [
          from === departure.from
            ? text
            : (values.find((other) => other.type === type)?.text ?? constant(type, 1)),
          from,
        ]);
        code.phi(label, name, type, incoming);
        code.add(`store ${type} ${name}, ptr ${code.emit(`getelementptr i64, ptr %out, i32 ${position}`)}`);
      }
      code.end(`ret i32 ${number}`);
    }
  }

  write(): string {
    const { plan, body, code, control } = this;
    const { topTested, counter } = plan;
    const ending = this.count();
    if (ending.guard && counter.guarded && !topTested)
      control.leave(ending.guard(), 'exit', [], 'loop', true);
    else code.jump('loop');
    code.begin('loop');
    if (topTested) {
      this.close(ending, '', 'body');
      code.begin('body');
    }
    this.statements();
    if (!this.stores) this.multiply();
    body.finishIteration();
    if (topTested) code.jump('loop');
    else this.close(ending, counter.testsOld ? '' : '.next', 'loop');
    this.landings();
    if (plan.onStack) code.moveToStack();

    const { type } = body.counter;
    const parameters = [
      `${type} %n, ${type} %m, i32 %k`,
      ...plan.arrays.map(({ noalias }, position) => `ptr ${noalias ? 'noalias ' : ''}%a${position}`),
      ...[...body.flags, '%out'].map((name) => `ptr noalias ${name}`),
      ...(counter.limit === 'list' ? ['ptr %head'] : []),
    ];
    return `target datalayout = "${LAYOUTS[plan.pointerBits]}"\n${code.text(`i32 @generated(${parameters.join(', ')})`)}`;
  }
}

export const loopText = (plan: LoopPlan): string => new LoopWriter(plan).write();
