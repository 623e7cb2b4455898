/** The six conditions on the block that is to hold the counter, after LLVM's `isHardwareLoopCandidate`. */
import type { LoopFacts } from '../../analysis/loop-facts';
import { type TripCount, tripCountAt } from '../../analysis/trip-count';
import { type Block, terminatorOf } from '../../ir/module';
import type { HardwareLoop } from '../../target/machine';
import { countText, stayText } from './phrases';
import type { CounterCheck, CounterExit, ExitCondition } from './trace';

export interface Candidate {
  readonly block: Block;
  /** How often the block runs, unless another exit is taken first. */
  readonly count?: TripCount;
  readonly record: CounterExit;
}

export interface CounterRules extends HardwareLoop {
  readonly ignoreLatchRule: boolean;
}

type Finding = Omit<CounterCheck<ExitCondition>, 'condition'>;

export const finding = (holds: boolean, ifSo: string, ifNot: string): Finding =>
  holds ? { verdict: 'holds', because: ifSo } : { verdict: 'fails', because: ifNot };

export const fails = ({ verdict }: Finding): boolean => verdict === 'fails';

/** A counter that starts at 0 goes all the way round, so 32 bits can count 2^32 trips. */
export function fitsCounter(count: TripCount | undefined, { bits }: HardwareLoop): Finding {
  if (!count) return { verdict: 'moot', because: 'there is no count to measure' };
  return finding(
    count.most <= 1n << BigInt(bits),
    `the trip count fits the ${bits}-bit counter`,
    `its trip count may not fit the ${bits}-bit counter. Count with an int or a uint32_t: C is read with 64-bit long, size_t and pointers, whatever the target`,
  );
}

function latchRule(label: string, latch: string, { counter, ignoreLatchRule }: CounterRules): Finding {
  if (label === latch) return { verdict: 'holds', because: `${label} branches back to the header` };
  if (counter === 'implicit')
    return { verdict: 'moot', because: `${label} is no latch, but an implicit counter has no phi to feed` };
  return {
    verdict: ignoreLatchRule ? 'ignored' : 'fails',
    because: `${label} is no latch, and the phi of a counter in a register takes the decremented value from the back edge, which leaves ${latch}`,
  };
}

function examine(facts: LoopFacts, block: Block, isNested: boolean, rules: CounterRules): Candidate {
  const { cfg, induction, loop } = facts;
  const { label } = block;
  const { opcode, span } = terminatorOf(block);
  const always = cfg.dominates(label, loop.latch.label);
  const count = always ? tripCountAt(cfg, induction, block) : undefined;
  const test = stayText(facts, block);
  const runs = count && countText(induction.arithmetic, count);
  const findings: Record<ExitCondition, Finding> = {
    latch: latchRule(label, loop.latch.label, rules),
    counts: finding(
      count !== undefined && count.exact !== 1n,
      `${test} ends the loop at test number ${runs}`,
      count
        ? `${test} fails the first time, so there is nothing to count`
        : `its trip count cannot be computed from ${test} before it starts`,
    ),
    fits: fitsCounter(count, rules),
    'own-loop': finding(
      !isNested,
      `${label} is in no inner loop`,
      `${label} is in an inner loop, and would count that loop's iterations`,
    ),
    'every-iteration': finding(
      always,
      `every way round the loop passes ${label}`,
      `an iteration can go round without passing ${label}`,
    ),
    'two-way': finding(
      opcode === 'br',
      `${label} ends in a conditional branch`,
      `${label} ends in a ${opcode}`,
    ),
  };
  const checks = (Object.keys(findings) as ExitCondition[]).map((condition) => ({
    condition,
    ...findings[condition],
  }));
  return { block, count, record: { block: label, test, runs, checks, span } };
}

/** Every exiting block, in order. `nested` holds the blocks of inner loops. */
export function examineExits(
  facts: LoopFacts,
  nested: ReadonlySet<string>,
  rules: CounterRules,
): Candidate[] {
  const exiting = new Set(facts.loop.exits.map(({ from }) => from));
  return [...exiting].map((block) => examine(facts, block, nested.has(block.label), rules));
}
