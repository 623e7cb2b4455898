/** Lowers statements as `clang -O0` does: loops are tested at the top, and every `return` goes to one block. */
import type { Span } from '../../../diagnostics';
import { jump } from '../../../ir/builder';
import { VOID } from '../../../ir/types';
import type { Value } from '../../../ir/values';
import type { Action, ActionOf, Label } from '../checked';
import type { LoopHints } from '../syntax';
import { SIZE } from '../types';
import type { Emitter } from './emitter';
import type { ExpressionLowering } from './expressions';
import { scalarConstant } from './globals';
import type { Memory, Place } from './memory';
import type { Metadata } from './metadata';

/** Where each way of leaving a statement goes. */
interface Exits {
  readonly return: string;
  readonly break: string;
  readonly continue: string;
}

export class StatementLowering {
  private readonly labels = new Map<Label, string>();

  constructor(
    private readonly emitter: Emitter,
    private readonly memory: Memory,
    private readonly metadata: Metadata,
    private readonly expressions: ExpressionLowering,
    private readonly result?: Place,
  ) {}

  body(body: Action, endName: string): void {
    const end = this.emitter.names.fresh(endName);
    this.action(body, { return: end, break: end, continue: end });
    this.emitter.begin(end);
  }

  private labelOf(label: Label): string {
    const name = this.labels.get(label) ?? this.emitter.names.fresh(label.name);
    this.labels.set(label, name);
    return name;
  }

  private action(action: Action, exits: Exits): void {
    const { emitter, expressions, result } = this;
    const { span } = action;
    switch (action.kind) {
      case 'evaluate':
        return expressions.evaluate(action.expression);
      case 'block':
        return action.actions.forEach((each) => this.action(each, exits));
      case 'if':
        return this.conditional(action, exits);
      case 'loop':
        return this.loop(action, exits);
      case 'switch':
        return this.selection(action, exits);
      case 'label':
        return void emitter.begin(this.labelOf(action.label), span);
      case 'goto':
        return emitter.jump(this.labelOf(action.label), span);
      case 'return':
        if (action.value && result) expressions.assignTo({ ...result, span }, action.value);
        else if (action.value) expressions.evaluate(action.value);
        return emitter.jump(exits.return, span);
      default:
        return emitter.jump(exits[action.kind], span);
    }
  }

  private conditional({ branches, otherwise, span }: ActionOf<'if'>, exits: Exits): void {
    const { emitter } = this;
    const end = emitter.names.fresh('if.end');
    for (const [index, { condition, body }] of branches.entries()) {
      const then = emitter.names.fresh('if.then');
      const next = otherwise || index < branches.length - 1 ? emitter.names.fresh('if.else') : end;
      this.expressions.branch(condition, then, next);
      emitter.begin(then);
      this.action(body, exits);
      emitter.jump(end, span);
      if (next !== end) emitter.begin(next);
    }
    if (otherwise) this.action(otherwise, exits);
    emitter.begin(end);
  }

  private selection({ subject, cases, body }: ActionOf<'switch'>, exits: Exits): void {
    const { emitter } = this;
    const end = emitter.names.fresh('sw.end');
    const [operands, targets] = [[this.expressions.value(subject)], [end]];
    for (const [value, label] of cases)
      if (value === 'default') targets[0] = this.labelOf(label);
      else {
        operands.push(scalarConstant(subject.type, value));
        targets.push(this.labelOf(label));
      }
    emitter.end({
      ...jump(emitter.names.fresh('switch'), end),
      opcode: 'switch',
      operands,
      targets,
      span: subject.span,
    });
    this.action(body, { ...exits, break: end });
    emitter.begin(end);
  }

  /** There is one back edge, which carries what the pragmas said. */
  private loop({ form, condition, step, body, hints, span }: ActionOf<'loop'>, exits: Exits): void {
    const { emitter, expressions } = this;
    const label = (part: string): string => emitter.names.fresh(`${form}.${part}`);
    const [test, start, end] = [label('cond'), label('body'), label('end')];
    const latch = form === 'do' ? test : label('inc');
    const promise = hints.trips && this.promise(hints.trips, span);
    const done = promise ? label('done') : end;
    const [outer, backEdge] = [emitter.loop, this.metadata.backEdge(hints)];
    emitter.loop = span;
    if (form !== 'do') {
      emitter.begin(test);
      if (condition) emitter.branch(expressions.truth(condition), start, done, condition.span);
    }
    emitter.begin(start);
    promise?.count();
    this.action(body, { ...exits, break: end, continue: latch });
    emitter.begin(latch);
    if (step) expressions.evaluate(step);
    if (form === 'do' && condition)
      emitter.branch(expressions.truth(condition), start, done, condition.span, backEdge);
    else emitter.jump(test, span, backEdge);
    emitter.loop = outer;
    emitter.begin(done);
    promise?.assume();
    if (promise) emitter.begin(end);
  }

  /** Counts the iterations and assumes what `MUST_ITERATE` promised, so that a run which breaks the promise is not judged. */
  private promise(
    { min, max, multiple }: Required<LoopHints>['trips'],
    span: Span,
  ): { count(): void; assume(): void } {
    const {
      emitter,
      memory,
      expressions: { scalars },
    } = this;
    const number = (value: number): Value => scalarConstant(SIZE, value);
    const counter = memory.slot('.trips', SIZE, span);
    memory.store(counter, number(0));
    const holds = (operator: '>=' | '<=' | '==', left: Value, right: number): void => {
      const operands = [scalars.compare(operator, SIZE, left, number(right), span)];
      emitter.emit('assume', span, {
        opcode: 'call',
        callee: 'llvm.assume',
        type: VOID,
        operands,
        effects: 'any',
      });
    };
    return {
      count: () =>
        memory.store(counter, scalars.arithmetic('+', SIZE, memory.load(counter), number(1), span)),
      assume: () => {
        const trips = memory.load(counter);
        if (min > 0) holds('>=', trips, min);
        if (max > 0) holds('<=', trips, max);
        if (multiple > 1) holds('==', scalars.arithmetic('%', SIZE, trips, number(multiple), span), 0);
      },
    };
  }
}
