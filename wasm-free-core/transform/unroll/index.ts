/**
 * Unrolling, after LLVM's run-time unroller with an epilog: an iteration of the new loop does several of the old, and a
 * remainder loop does what is left over. Splitting the accumulators is Mahlke's accumulator variable expansion.
 *
 * Invariant: the unrolled loop keeps the header's label, and its first copy every id. Unlike LLVM we have no cost model
 * and merge nothing between the copies, so that any gain is the schedule's. The pass runs only when it is asked to.
 */
import { type LoopFacts, factsAbout } from '../../analysis/loop-facts';
import { type LoopHints, hintsOf } from '../../analysis/loop-hints';
import { bodyOf, innermostHeaders } from '../../analysis/loops';
import type { Remark } from '../../diagnostics';
import { removeDeadCode, writesUnknownMemory } from '../../ir/edit';
import { isPhi } from '../../ir/instructions';
import { isCounterCall } from '../../ir/intrinsics';
import { type Func, terminatorOf } from '../../ir/module';
import { Names } from '../../ir/names';
import { isTailMask } from '../../ir/vectors';
import { LIMITS } from '../../limits';
import { counted } from '../../wording';
import { simplifyLoops } from '../canonical/loop-form';
import type { IrPass, PassContext } from '../pass';
import { accumulatorsIn, differenceIn, isFloat } from './accumulators';
import type { Plan } from './body';
import { Exits } from './exits';
import { unrollLoop } from './frame';
import { NOTHING_UNROLLED, NO_FACTOR, type Request, requestOf } from './request';
import { Variables } from './variables';

interface Verdict {
  readonly header: string;
  readonly remarks: readonly Remark[];
  /** Absent if the loop is left as it was. */
  readonly plan?: Plan;
}

function obstacleIn({ loop, tripCount }: LoopFacts, hints: LoopHints, factor: number): string | undefined {
  const body = bodyOf(loop);
  const size = body.filter((each) => !isPhi(each)).length * factor;
  if (hints.remainder) return 'it is the remainder of a loop that is unrolled already';
  if (hints.disabled) return 'a pragma switches pipelining off for it';
  if (body.some(isTailMask))
    return 'it is a vector loop under a lane mask, and with several masks its tail could not be predicated. Switch vectorize off to unroll the scalar loop';
  if (body.some(isCounterCall)) return 'it has a hardware counter, which only canonicalize can read';
  if (body.some((each) => writesUnknownMemory(each) || each.opcode === 'alloca' || each.opcode === 'switch'))
    return 'it has a call, a switch, a stack allocation or an ordered access, and so could not be pipelined';
  if (loop.exits.length === 0) return 'it never ends';
  if (tripCount && tripCount.most < factor)
    return `it makes at most ${counted(Number(tripCount.most), 'trip')}, and so never ${factor}`;
  return size > LIMITS.operations
    ? `it would have ${size} instructions, and the limit is ${LIMITS.operations} operations`
    : undefined;
}

function leftOverText({ facts: { tripCount }, factor }: Plan, remainder: string | undefined): string {
  if (!tripCount) return 'It has no count at its end, so every copy keeps its exits.';
  if (remainder === undefined)
    return `Its ${tripCount.exact} iterations divide by ${factor}, so none is left over.`;
  const left =
    tripCount.exact === undefined
      ? `at most ${counted(factor - 1, 'iteration')}`
      : `the last ${counted(Number(tripCount.exact % BigInt(factor)), 'iteration')}`;
  return `A remainder loop, ${remainder}, does ${left} and is not pipelined.`;
}

function splitText({ accumulators, variables, parts }: Plan): string {
  if (accumulators.length === 0)
    return 'It has no accumulator to split: no sum, product, minimum, maximum, and, or or xor that is read only after the loop.';
  const names = accumulators.map(({ phi }) => variables.nameOf(phi)).join(', ');
  return `The ${accumulators.length === 1 ? `accumulator ${names} is` : `accumulators ${names} are each`} split into ${parts} partial results, which are combined after the loop.`;
}

function unrollAt(fn: Func, header: string, request: Request, { module }: PassContext): Verdict {
  const facts = factsAbout(fn, module.layout, header);
  const hints = hintsOf(module, facts.loop);
  const { span } = terminatorOf(facts.loop.latch);
  const obstacle = obstacleIn(facts, hints, request.factor);
  if (obstacle)
    return {
      header,
      remarks: [{ message: `The loop at ${header} is not unrolled: ${obstacle}.`, span, notable: true }],
    };
  const exits = new Exits(facts);
  const accumulators = request.parts > 1 ? accumulatorsIn(facts, exits.readAfter) : [];
  const plan = {
    ...request,
    facts,
    exits,
    accumulators,
    names: new Names(fn),
    variables: new Variables(facts),
  };
  const remainder = unrollLoop(plan, hints);
  removeDeadCode(fn);
  simplifyLoops(fn);
  const message = `The loop at ${header} now does ${request.factor} iterations in one. ${leftOverText(plan, remainder)}`;
  const split = request.parts > 1 ? [{ message: splitText(plan), span }] : [];
  return { header, plan, remarks: [{ message, span }, ...split] };
}

const warningsOf = ({ accumulators, variables, facts, parts }: Plan): Remark[] =>
  accumulators.filter(isFloat).map((each) => ({
    message: `${variables.nameOf(each.phi)} is a float that is now worked out in ${parts} parts, so its terms are taken in another order and it ${differenceIn(each)}`,
    span: facts.induction.arithmetic.definitionOf(each.result)?.span,
  }));

export const unroll: IrPass = {
  name: 'unroll',
  isAsked: (options) => requestOf(options).factor > 1,
  run(fn, context) {
    const request = requestOf(context.options);
    if (request.factor === 1)
      return { changed: false, stats: NOTHING_UNROLLED, remarks: [{ message: NO_FACTOR }] };
    const verdicts = innermostHeaders(fn).map(({ label }) => unrollAt(fn, label, request, context));
    const plans = verdicts.flatMap(({ plan }) => plan ?? []);
    const reordered = plans.flatMap(warningsOf);
    return {
      changed: plans.length > 0,
      stats: {
        loopsUnrolled: plans.length,
        accumulatorsSplit: plans.flatMap(({ accumulators }) => accumulators).length,
        floatAccumulatorsSplit: reordered.length,
      },
      remarks: verdicts.flatMap(({ remarks }) => remarks),
      widened: verdicts.flatMap(({ header, plan }) => (plan ? { header, lanes: plan.factor } : [])),
      reordered,
    };
  },
};
