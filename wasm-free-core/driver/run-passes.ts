/** The passes from IR to IR, over one function. */
import type { Remark } from '../diagnostics';
import { type Func, copyFunction } from '../ir/module';
import type { PassRecord } from '../results';
import { canonicalize, loopForm } from '../transform/canonicalize';
import { passesNamed } from '../transform/ir-passes';
import type { IrPass, PassContext, PassOutcome } from '../transform/pass';
import { unroll } from '../transform/unroll';
import { checkMistake, makesMistake } from './mistakes';
import type { Session } from './session';

/** The passes whose work is taken back, each with the account that stands in its place. */
export type Undone = ReadonlyMap<string, Pick<PassRecord, 'stats' | 'remarks'>>;

export interface Transformed {
  readonly fn: Func;
  /** By header, the iterations of the source that one iteration now covers. */
  readonly lanes: ReadonlyMap<string, number>;
  /** By header, how many copies of its body `unroll` made. */
  readonly unrolled: ReadonlyMap<string, number>;
  /** A pass that left invalid IR, and the function as it found it. No later pass has run. */
  readonly broken?: { readonly pass: string; readonly before: Func; readonly flaw: Remark };
}

export const SWITCHED_OFF = { off: true, remarks: [{ message: 'This pass is switched off.' }] };

function runPass(
  session: Session,
  pass: IrPass,
  before: Func,
  context: PassContext,
): PassOutcome & Pick<PassRecord, 'check'> & { after: Func } {
  const after = copyFunction(before);
  const outcome = session.log.run(
    { name: pass.name, function: before.name },
    () => {
      const done = pass.run(after, context);
      return { ...done, after, check: done.changed ? checkMistake(pass, before, after, context) : undefined };
    },
    (done) => ({ ...done, before }),
  );
  if (makesMistake(pass.name, context) && !outcome.check?.failed)
    session.report(
      'note',
      'harmless-mistake',
      `${pass.name} was told to break a rule, but did no damage to ${before.name}`,
      before.span,
    );
  for (const { message, span, notable } of outcome.remarks)
    if (notable) session.report('note', pass.name, message, span);
  for (const { message, span } of outcome.reordered ?? []) {
    session.report('warning', 'floats-reordered', message, span);
    const reason = `A float accumulator was split, so the original here is the function as ${pass.name} left it, not the source.`;
    session.reference = { fn: outcome.after, reason };
  }
  return outcome;
}

export function runPasses(
  session: Session,
  original: Func,
  context: PassContext,
  undone: Undone,
): Transformed {
  const { without = [] } = context.options;
  const lanes = new Map<string, number>();
  const unrolled = new Map<string, number>();
  let fn = original;
  for (const pass of passesNamed(context.options)) {
    const excuse = without.includes(pass.name) ? SWITCHED_OFF : undone.get(pass.name);
    if (excuse) {
      session.log.skip({ name: pass.name, function: fn.name }, excuse);
      if (pass === canonicalize) fn = runPass(session, loopForm, fn, context).after;
      continue;
    }
    const { after, widened = [], check } = runPass(session, pass, fn, context);
    if (check?.failed === 'verifier')
      return { fn: after, lanes, unrolled, broken: { pass: pass.name, before: fn, flaw: check } };
    for (const loop of widened) {
      lanes.set(loop.header, (lanes.get(loop.header) ?? 1) * loop.lanes);
      if (pass === unroll) unrolled.set(loop.header, loop.lanes);
    }
    fn = after;
  }
  return { fn, lanes, unrolled };
}
