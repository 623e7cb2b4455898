/**
 * Chooses how a scheduled vector loop masks its last, partial vector: by `dlstp` and `letp`, or by explicit predicates.
 * The conditions follow LLVM's ARMLowOverheadLoops. The one on overlap is ours, since LLVM does not pipeline such loops.
 *
 * `letp` gives a whole pass through the kernel one mask, and only the last pass has a partial one. In that pass stage 0
 * works on the last iteration, and later stages on full vectors. So every vector operation must be in stage 0, masked
 * or not. The epilogs then hold only scalar work. The prologs lie outside the hardware loop and may meet the last
 * iteration on a short trip, so they keep their vctp, and `dlstp` is given the elements that they leave.
 *
 * The choice changes neither the IR nor the schedule: the II counts the vctp and its count in both forms.
 */
import { type LoopFacts, factsAbout } from '../analysis/loop-facts';
import { bodyOf } from '../analysis/loops';
import * as P from '../analysis/polynomial';
import { accessOf } from '../ir/access';
import { usersIn } from '../ir/edit';
import { type Instruction, incomingValue, isPhi } from '../ir/instructions';
import { parseLayout } from '../ir/layout';
import { valueKey } from '../ir/values';
import { stageOf } from '../schedule/problem';
import { isLaneMask } from '../transform/tail-predication';
import { CoverageProof } from '../transform/tail-predication/coverage';
import { counted } from '../wording';
import type { ScheduledBody } from './plan';
import { TailLanes, isVctp, touchesVectors } from './tail-lanes';

export type TailFormCondition =
  | 'tail-loop'
  | 'one-count'
  | 'countdown'
  | 'mask-use'
  | 'stores'
  | 'widths'
  | 'inactive-lanes'
  | 'live-outs'
  | 'overlap';

export interface TailFormCheck {
  readonly condition: TailFormCondition;
  readonly holds: boolean;
  /** What was found, as a clause. */
  readonly finding: string;
  /** The operations at fault, as indices into the problem's. */
  readonly ops: readonly number[];
}

export interface TailOperation {
  readonly op: number;
  readonly stage: number;
  /** A `plain` one has no mask, and is meant to work on every lane. */
  readonly role: 'mask' | 'predicated' | 'plain';
}

export interface TailForm {
  /** `implicit` is `dlstp` and `letp`. */
  readonly form: 'implicit' | 'explicit';
  readonly reason: string;
  readonly lanes: number;
  /** Those on the lanes are left out if there is no vctp to judge them by. */
  readonly checks: readonly TailFormCheck[];
  /** Those that work on vectors or masks, in source order. */
  readonly operations: readonly TailOperation[];
  /** The vctps and the steps of their counts. They are scheduled, though `letp` has no need of them. */
  readonly overhead: readonly number[];
}

/** The part of a machine that the choice rests on. */
export interface TailMachine {
  readonly name: string;
  readonly vectors?: { readonly bits: number; readonly tailLoops: boolean };
}

interface Verdict {
  readonly condition: TailFormCondition;
  readonly ifSo: string;
  readonly ifNot: string;
  /** Whether it fails, or the instructions that make it fail. */
  readonly faults: boolean | readonly Instruction[];
}

const lanesOf = ({ type }: Instruction): number => (type.kind === 'vector' ? type.lanes : 1);

/** `dlstp` takes the trip count from the element count, so the two must agree. */
function countsDown(facts: LoopFacts, vctp: Instruction): boolean {
  const [count, lanes] = [facts.induction.affine(vctp.operands[0]), lanesOf(vctp)];
  if (!facts.counter || !count || P.asConstant(count.step) !== BigInt(-lanes)) return false;
  return new CoverageProof(facts).coverage(facts.counter.trips, P.ZERO, count.start, lanes).kind === 'exact';
}

function loopVerdicts(facts: LoopFacts, masks: readonly Instruction[], machine: TailMachine): Verdict[] {
  const { loop, counter } = facts;
  const [first] = masks;
  const laneMasks = masks.filter(isLaneMask);
  const differs = (mask: Instruction): boolean =>
    lanesOf(mask) !== lanesOf(first) || valueKey(mask.operands[0]) !== valueKey(first.operands[0]);
  const obstacle = !machine.vectors?.tailLoops
    ? `${machine.name} has no letp`
    : !counter
      ? 'it is not a hardware loop'
      : loop.blocks.length > 1
        ? 'the loop has a side exit'
        : '';
  return [
    {
      condition: 'tail-loop',
      ifSo: 'it is a hardware loop of one block',
      ifNot: obstacle,
      faults: obstacle !== '',
    },
    {
      condition: 'one-count',
      ifSo: 'one element count is behind every vctp',
      ifNot:
        laneMasks.length > 0
          ? 'a lane mask has not become a vctp'
          : 'the vctps differ in their count or their lanes',
      faults: laneMasks.length > 0 ? laneMasks : masks.filter(differs),
    },
  ];
}

function laneVerdicts(facts: LoopFacts, tail: TailLanes, vctp: Instruction, registerBits: number): Verdict[] {
  const { fn, loop } = facts;
  const lanes = lanesOf(vctp);
  const vectors = bodyOf(loop).filter(touchesVectors);
  const usedAfter = usersIn(
    fn.blocks.filter(({ label }) => !loop.labels.has(label)).flatMap(({ instructions }) => instructions),
  );
  return [
    {
      condition: 'countdown',
      ifSo: `the count falls by ${lanes} and runs out in the last trip`,
      ifNot: `the count cannot be shown to fall by ${lanes} and run out in the last trip`,
      faults: countsDown(facts, vctp) ? [] : [vctp],
    },
    {
      condition: 'mask-use',
      ifSo: 'the mask only switches lanes off',
      ifNot: 'the mask is needed as a value, which letp does not give',
      faults: vectors.filter((each) => tail.needsMask(each)),
    },
    {
      condition: 'stores',
      ifSo: 'no vector is stored without the mask',
      ifNot: 'a vector is stored without the mask, and letp would cut it short',
      faults: vectors.filter((each) => accessOf(each)?.writes && !tail.isPredicated(each)),
    },
    {
      condition: 'widths',
      ifSo: `every vector is ${lanes} lanes in one register`,
      ifNot: `a vector is not ${lanes} lanes in one register, so the mask does not line up with it`,
      faults: vectors.filter((each) => !tail.fits(each, lanes, registerBits)),
    },
    {
      condition: 'inactive-lanes',
      ifSo: 'no result depends on a lane that is off',
      ifNot: 'an operation across lanes reads lanes that are off',
      faults: vectors.filter((each) => tail.leaks(each)),
    },
    {
      condition: 'live-outs',
      ifSo: 'no mask or unwritten lane outlives the loop',
      ifNot: 'the mask, or a lane that letp would leave unwritten, is used after the loop',
      faults: vectors.filter(
        (each) => each.type.kind === 'vector' && usedAfter.has(each.id) && !tail.keepsOldLanes(each),
      ),
    },
  ];
}

function overlapCheck(operations: readonly TailOperation[]): TailFormCheck {
  const late = operations.filter(({ stage }) => stage > 0);
  const stages = new Set(operations.map(({ stage }) => stage));
  const finding =
    late.length === 0
      ? 'each pass of the kernel does the vector work of one iteration'
      : stages.size > 1
        ? `each pass of the kernel works on the vectors of ${stages.size} iterations, and letp has one mask for them all`
        : 'the last, partial vector falls to an epilog, which letp does not reach';
  return { condition: 'overlap', holds: late.length === 0, finding, ops: late.map(({ op }) => op) };
}

/** What steps the phi that a vctp reads. */
function countStep({ induction, loop }: LoopFacts, vctp: Instruction): Instruction | undefined {
  const count = induction.arithmetic.definitionOf(vctp.operands[0]);
  return count && isPhi(count) && count.sources.includes(loop.latch.label)
    ? induction.arithmetic.definitionOf(incomingValue(count, loop.latch.label))
    : undefined;
}

/** Absent for a loop with neither a vctp nor a lane mask. */
export function tailFormOf(body: ScheduledBody, machine: TailMachine): TailForm | undefined {
  const isTailMask = (each: Instruction): boolean => isVctp(each) || isLaneMask(each);
  if (!body.fn.blocks.some(({ instructions }) => instructions.some(isTailMask))) return undefined;
  // Only 32-bit integers are reasoned about, so any layout will do.
  const facts = factsAbout(body.fn, parseLayout(), body.header);
  const instructions = bodyOf(facts.loop);
  const masks = instructions.filter(isTailMask);
  if (masks.length === 0) return undefined;

  const opOf = new Map(
    body.operations.flatMap((each, op) => each.instructions.map((id) => [id, op] as const)),
  );
  const opsOf = (some: readonly Instruction[]): number[] => [
    ...new Set(some.flatMap(({ id }) => opOf.get(id) ?? [])),
  ];
  const tail = new TailLanes(instructions);
  const makers = new Set(opsOf(masks));
  const predicated = new Set(opsOf(instructions.filter((each) => tail.isPredicated(each))));
  const operations = opsOf(instructions.filter(touchesVectors)).map((op): TailOperation => ({
    op,
    stage: stageOf(body.schedule, op),
    role: makers.has(op) ? 'mask' : predicated.has(op) ? 'predicated' : 'plain',
  }));
  const vctps = masks.filter(isVctp);
  const verdicts = [
    ...loopVerdicts(facts, masks, machine),
    ...(vctps.length > 0 && machine.vectors ? laneVerdicts(facts, tail, vctps[0], machine.vectors.bits) : []),
  ];
  const checks = verdicts.map(({ condition, ifSo, ifNot, faults }): TailFormCheck => {
    const culprits = typeof faults === 'boolean' ? [] : faults;
    const holds = faults !== true && culprits.length === 0;
    return { condition, holds, finding: holds ? ifSo : ifNot, ops: opsOf(culprits) };
  });
  checks.push(overlapCheck(operations));

  const overhead = opsOf(vctps.flatMap((vctp) => [vctp, countStep(facts, vctp) ?? vctp]));
  const failure = checks.find(({ holds }) => !holds);
  return {
    form: failure ? 'explicit' : 'implicit',
    reason: failure
      ? `The loop keeps explicit predicates: ${failure.finding}.`
      : `The loop can use dlstp and letp, as one mask serves each pass of the kernel; the II still counts the ${counted(overhead.length, 'operation')} for the mask that letp would drop.`,
    lanes: lanesOf(masks[0]),
    checks,
    operations,
    overhead,
  };
}
