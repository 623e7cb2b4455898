/** Checks the body of one function. */
import type { Span } from '../../../diagnostics';
import type { Action, Label, Typed } from '../checked';
import { typeError } from '../refusals';
import type { Statement, StatementOf } from '../syntax';
import { type CType, promoted, spell } from '../types';
import { constant } from './constants';
import type { DeclarationChecker } from './declarations';
import type { ExpressionChecker } from './expressions';
import { convert, convertImplicitly } from './operators';
import type { Scopes } from './scopes';

interface Surroundings {
  readonly inLoop?: boolean;
  readonly selection?: { readonly type: CType; readonly cases: Map<bigint | 'default', Label> };
}

const evaluate = (expression: Typed): Action => ({ kind: 'evaluate', expression, span: expression.span });

export class BodyChecker {
  private readonly labels = new Map<string, Label & { placed: boolean; readonly span: Span }>();

  constructor(
    private readonly scopes: Scopes,
    private readonly expressions: ExpressionChecker,
    private readonly declarations: DeclarationChecker,
    private readonly result: CType,
  ) {}

  /** `prologue` works out the lengths of the parameters that are arrays. */
  check(prologue: readonly Typed[], statements: readonly Statement[], span: Span): Action {
    const actions = [...prologue.map(evaluate), ...statements.map((each) => this.statement(each, {}))];
    for (const label of this.labels.values())
      if (!label.placed) typeError(`There is no label "${label.name}" in this function.`, label.span);
    return { kind: 'block', actions, span };
  }

  private statement(statement: Statement, around: Surroundings): Action {
    const { expressions } = this;
    const { span } = statement;
    switch (statement.kind) {
      case 'declaration':
        return { kind: 'block', actions: this.declarations.declare(statement).map(evaluate), span };
      case 'expression':
        return evaluate(expressions.value(statement.expression));
      case 'block':
        return {
          kind: 'block',
          actions: this.scopes.inside(() => statement.statements.map((each) => this.statement(each, around))),
          span,
        };
      case 'if': {
        const branches = statement.branches.map(({ condition, body }) => ({
          condition: expressions.condition(condition),
          body: this.statement(body, around),
        }));
        return {
          kind: 'if',
          branches,
          otherwise: statement.otherwise && this.statement(statement.otherwise, around),
          span,
        };
      }
      case 'loop':
        return this.scopes.inside(() => this.loop(statement, around));
      case 'switch':
        return this.selection(statement, around);
      case 'case':
        return this.caseLabel(statement, around);
      case 'label':
      case 'goto': {
        const { kind, name } = statement;
        const label = this.labels.get(name) ?? { name, placed: false, span };
        if (kind === 'label' && label.placed)
          typeError(`There already is a label "${name}" in this function.`, span);
        label.placed ||= kind === 'label';
        this.labels.set(name, label);
        return { kind, label, span };
      }
      case 'break':
      case 'continue':
        if (!around.inLoop && !(statement.kind === 'break' && around.selection))
          typeError(`This "${statement.kind}" is not inside a loop.`, span);
        return { kind: statement.kind, span };
      case 'return':
        return {
          kind: 'return',
          value: this.returned(statement.value && expressions.value(statement.value), span),
          span,
        };
    }
  }

  private returned(value: Typed | undefined, span: Span): Typed | undefined {
    const { result } = this;
    if (result.kind !== 'void')
      return convertImplicitly(
        value ?? typeError(`This function must return ${spell(result)}.`, span),
        result,
      );
    return value && value.type.kind !== 'void'
      ? typeError('This function is void, so it cannot return a value.', span)
      : value;
  }

  private loop(
    { form, start, condition, step, body, hints, span }: StatementOf<'loop'>,
    around: Surroundings,
  ): Action {
    const before = start && this.statement(start, around);
    const loop: Action = {
      kind: 'loop',
      form,
      condition: condition && this.expressions.condition(condition),
      step: step && this.expressions.value(step),
      body: this.statement(body, { ...around, inLoop: true }),
      hints,
      span,
    };
    return before ? { kind: 'block', actions: [before, loop], span } : loop;
  }

  private selection({ subject: written, body, span }: StatementOf<'switch'>, around: Surroundings): Action {
    const subject = this.expressions.value(written);
    if (subject.type.kind !== 'integer')
      typeError(`"switch" needs an integer, not ${spell(subject.type)}.`, written.span);
    const selection = { type: promoted(subject.type), cases: new Map<bigint | 'default', Label>() };
    return {
      kind: 'switch',
      subject: convert(subject, selection.type),
      cases: selection.cases,
      body: this.statement(body, { ...around, selection }),
      span,
    };
  }

  private caseLabel({ value, span }: StatementOf<'case' | 'return'>, { selection }: Surroundings): Action {
    if (!selection) typeError('This label is not inside a "switch".', span);
    const key = value
      ? BigInt(constant(selection.type, this.expressions.integerConstant(value), span).value)
      : 'default';
    if (selection.cases.has(key))
      typeError(`This "switch" already has a ${value ? `case ${key}` : key}.`, span);
    const label = { name: value ? 'sw.case' : 'sw.default' };
    selection.cases.set(key, label);
    return { kind: 'label', label, span };
  }
}
