/** The conditions under which a count of the elements that are left gives the same mask as an index and a bound. */
import type { LoopFacts } from '../../analysis/loop-facts';
import * as P from '../../analysis/polynomial';
import type { Instruction } from '../../ir/instructions';
import { counted } from '../../wording';
import type { Coverage, CoverageProof } from './coverage';
import { hardwareTrips } from './hardware-trips';
import { nameOf, quantityOf } from './quantities';
import { isWord } from './rounding';
import type { MaskCheck, MaskCondition, MaskDecision } from './trace';

/** A vctp is named after the bits in a lane of Helium's 128. */
const VCTP_BY_LANES = new Map([2, 4, 8, 16].map((lanes) => [lanes, `vctp${128 / lanes}`]));

export interface Judgement {
  readonly decision: MaskDecision;
  /** How many elements are left in the first iteration. Present if the mask can be converted. */
  readonly firstCount?: P.Polynomial;
}

const check = (condition: MaskCondition, holds: boolean, ifSo: string, ifNot: string): MaskCheck => ({
  condition,
  holds,
  finding: holds ? ifSo : ifNot,
});

function tripsCheck(
  coverage: Coverage | undefined,
  elements: string,
  start: string,
  lanes: number,
): MaskCheck {
  const condition = 'trips';
  const left = start === '0' ? elements : `${elements} − ${start.includes(' ') ? `(${start})` : start}`;
  const needed = `ceil(${left.includes(' ') ? `(${left})` : left} / ${lanes})`;
  switch (coverage?.kind) {
    case undefined:
      return { condition, finding: 'the trip count is not compared with the elements' };
    case 'exact':
      return { condition, holds: true, finding: `the loop makes ${needed} trips` };
    case 'unless-empty':
      return { condition, holds: true, finding: `the loop makes ${needed} trips, unless ${elements} is 0` };
    case 'unguarded':
      return {
        condition,
        holds: false,
        finding: `no test before the loop shows that ${elements} is above ${start}`,
      };
    case 'off': {
      const { surplus } = coverage;
      const finding = `the loop makes ${counted(Math.abs(surplus), 'trip')} ${surplus > 0 ? 'more' : 'fewer'} than ${needed}`;
      return { condition, holds: false, finding };
    }
    case 'unknown':
      return { condition, holds: false, finding: `the trip count cannot be shown to be ${needed}` };
  }
}

export function judgeMask(facts: LoopFacts, proof: CoverageProof, mask: Instruction): Judgement {
  const { induction, loop } = facts;
  const trips = hardwareTrips(facts);
  const [index, bound] = mask.operands;
  const lanes = mask.type.kind === 'vector' ? mask.type.lanes : 1;
  const name = isWord(index) ? VCTP_BY_LANES.get(lanes) : undefined;
  const [moving, fixed] = [induction.affine(index), induction.affine(bound)];
  const elements = fixed?.step.size === 0 ? fixed.start : undefined;
  const step = moving && P.asConstant(moving.step);
  const steps = step === BigInt(lanes);
  const aligned = moving && name !== undefined ? proof.isMultiple(moving.start, lanes) : undefined;
  const coverage =
    trips && elements && moving && steps && aligned
      ? proof.coverage(trips, moving.start, elements, lanes)
      : undefined;

  const indexName = nameOf(facts, index);
  const [total, start] = [elements && quantityOf(facts, elements), moving && quantityOf(facts, moving.start)];
  const totalText = total?.text ?? nameOf(facts, bound);
  const starts = `${indexName} starts at ${start?.text}`;
  const checks: MaskCheck[] = [
    check('hardware-loop', trips !== undefined, 'it is a hardware loop', 'it is not a hardware loop'),
    check(
      'lanes',
      name !== undefined,
      `${name} makes a mask of ${lanes} lanes`,
      isWord(index)
        ? `no vctp makes a mask of ${counted(lanes, 'lane')}`
        : 'a vctp counts in 32 bits, and the index does not',
    ),
    check(
      'invariant',
      elements !== undefined,
      `the element count, ${totalText}, never changes`,
      `the element count, ${totalText}, may change in the loop`,
    ),
    check(
      'step',
      steps,
      `${indexName} steps by the ${lanes} lanes`,
      step === undefined
        ? `${indexName} does not step by a constant`
        : `${indexName} steps by ${step}, not by the ${lanes} lanes`,
    ),
    aligned === undefined
      ? { condition: 'start', finding: `the start of ${indexName} is not looked at` }
      : check(
          'start',
          aligned,
          `${starts}, a multiple of ${lanes}`,
          `${starts}, not a known multiple of ${lanes}`,
        ),
    tripsCheck(coverage, totalText, start?.text ?? '0', lanes),
  ];
  const safe = checks.every(({ holds }) => holds);
  return {
    decision: {
      header: loop.header.label,
      span: mask.span ?? loop.header.span,
      lanes,
      index: indexName,
      elements: total,
      induction: start && step !== undefined ? { start, step: Number(step) } : undefined,
      surplusTrips: coverage?.kind === 'off' ? coverage.surplus : safe ? 0 : undefined,
      checks,
      vctp: safe && name ? { name, saturates: coverage?.kind === 'unless-empty' } : undefined,
    },
    firstCount: safe && elements && moving ? P.subtract(elements, moving.start) : undefined,
  };
}
