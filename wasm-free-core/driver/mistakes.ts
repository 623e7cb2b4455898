/** A pass that was told to break a rule is checked at once, so that the damage is laid at its door. */
import { innermostHeaders } from '../analysis/loops';
import { MISTAKE_PASSES } from '../document/document';
import { checkEquivalence } from '../execute/equivalence';
import type { Func } from '../ir/module';
import { verifyFunction } from '../ir/verifier';
import type { PassCheck } from '../results';
import type { IrPass, PassContext } from '../transform/pass';
import { counted } from '../wording';

export const makesMistake = (pass: string, { options: { mistakes = [] } }: PassContext): boolean =>
  mistakes.some((mistake) => MISTAKE_PASSES[mistake] === pass);

export function checkMistake(
  { name }: IrPass,
  before: Func,
  after: Func,
  context: PassContext,
): PassCheck | undefined {
  if (!makesMistake(name, context)) return undefined;
  const flaw = verifyFunction(after).at(0);
  if (flaw) return { failed: 'verifier', message: flaw.message, span: flaw.span };
  const verdicts = checkEquivalence({
    module: context.module,
    original: before,
    transformed: after,
    loops: innermostHeaders(after).map(({ label }) => ({ header: label, kernel: label, prologs: [] })),
    assumeNoAlias: context.options.assumeNoAlias === true,
  });
  const failure = verdicts.find(({ status }) => status === 'failed');
  if (failure) return { failed: 'equivalence', message: failure.reason ?? '' };
  const runs = counted(verdicts.at(0)?.runs ?? 0, 'run');
  return { message: `The IR is valid, and ${runs} gave the same results before and after the pass.` };
}
