/**
 * Vectorization with the tail folded in, after LLVM's loop vectorizer: each iteration of the new loop does the work of
 * several, one in each lane, and a mask switches off the lanes beyond the last element. No scalar loop is left over.
 *
 * An inactive lane may compute anything, poison included. It never reaches memory or a result, since every access is
 * masked and every reduction selects by the mask. Unlike LLVM we add no run-time checks and have no cost model.
 */
import { type LoopFacts, factsAbout } from '../../analysis/loop-facts';
import { innermostHeaders } from '../../analysis/loops';
import type { Remark } from '../../diagnostics';
import { type Func, copyFunction, terminatorOf } from '../../ir/module';
import { local } from '../../ir/values';
import { Wording } from '../../naming/wording';
import type { IrPass, PassContext } from '../pass';
import { operationsOf } from './account';
import { Legality } from './legality';
import { withProvedFlags } from './no-wrap';
import { Refusal } from './refusal';
import type { VectorizeLoopTrace } from './trace';
import { counterOf, widen } from './widen';

interface Verdict {
  readonly header: string;
  readonly lanes?: number;
  readonly remark: Remark;
  readonly trace: () => VectorizeLoopTrace;
}

function vectorizeLoop(fn: Func, header: string, context: PassContext, vectorBits: number): Verdict {
  const factsOf = (version: Func): LoopFacts => factsAbout(version, context.module.layout, header);
  const scalar = copyFunction(fn);
  const unproved = factsOf(scalar);
  unproved.loop.header.instructions = withProvedFlags(unproved);
  const facts = factsOf(scalar);
  const wording = new Wording(facts);
  const legality = new Legality(facts, wording, context, vectorBits);
  const counter = counterOf(facts);
  const common = { header, counter: counter ? wording.brief(local(counter)) : 'i', checks: legality.checks };
  try {
    const plan = legality.plan();
    widen(fn, plan);
    const {
      lanes,
      narrowing: { laneBits },
      count: { exact },
    } = plan;
    const widened = copyFunction(fn);
    const message = `The loop at ${header} now does ${lanes} elements at a time, in lanes of ${laneBits} bits. A mask switches off the lanes beyond the last element, so no scalar loop is left.`;
    const elements = exact === undefined ? undefined : Number(exact);
    return {
      header,
      lanes,
      remark: { message, span: terminatorOf(facts.loop.latch).span },
      trace: () => ({
        ...common,
        widening: { lanes, laneBits, elements, operations: operationsOf(plan, wording, factsOf(widened)) },
      }),
    };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { message, remedy, hazard, span = facts.loop.header.span } = error;
    return {
      header,
      remark: {
        message: `The loop at ${header} is not vectorized: ${message}.${remedy ? ` ${remedy}` : ''}`,
        span,
        notable: remedy !== undefined,
      },
      trace: () => ({ ...common, refusal: { remedy, hazard } }),
    };
  }
}

export const vectorize: IrPass = {
  name: 'vectorize',
  run(fn, context) {
    const { vectors, name } = context.machine;
    if (!vectors?.predicated) {
      const message = `${name} has no predicated vectors, so its loops stay as they are.`;
      return { changed: false, stats: { loopsVectorized: 0 }, remarks: [{ message }] };
    }
    const verdicts = innermostHeaders(fn).map(({ label }) => vectorizeLoop(fn, label, context, vectors.bits));
    const widened = verdicts.flatMap(({ header, lanes }) => (lanes ? { header, lanes } : []));
    return {
      changed: widened.length > 0,
      stats: { loopsVectorized: widened.length },
      remarks: verdicts.map(({ remark }) => remark),
      trace: () => ({ pass: 'vectorize', loops: verdicts.map(({ trace }) => trace()) }),
      widened,
    };
  },
};
