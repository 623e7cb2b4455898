/**
 * Hands the counting of a loop to the target, so that its step, compare and branch cost nothing.
 *
 * The IR is LLVM's. An implicit counter is set before the loop and decremented out of sight; a counter in a
 * register is carried round by a phi.
 */
import { type LoopFacts, factsAbout } from '../../analysis/loop-facts';
import { type LoopHints, hintsOf, tripsHint } from '../../analysis/loop-hints';
import { findLoops } from '../../analysis/loops';
import type { TripCount } from '../../analysis/trip-count';
import { Builder, phi } from '../../ir/builder';
import { buildCfg } from '../../ir/cfg';
import { removeDeadCode, setTerminator } from '../../ir/edit';
import { intrinsicOf, isCounterCall, isDeclaredOperation } from '../../ir/intrinsics';
import { terminatorOf } from '../../ir/module';
import { Names } from '../../ir/names';
import { I1, I32, I64, VOID } from '../../ir/types';
import { type Value, intConstant, local } from '../../ir/values';
import { LIMITS } from '../../limits';
import type { HardwareLoop } from '../../target/machine';
import { buildTrips } from '../materialize';
import type { IrPass, PassContext } from '../pass';

function counterToUse({ machine, options }: PassContext): HardwareLoop | string {
  const { hardwareLoops: mode = 'auto' } = options;
  if (mode === 'off')
    return 'Hardware loops are switched off, so the loop keeps its step, compare and branch.';
  if (mode !== 'auto')
    return { counter: mode, bits: machine.hardwareLoop?.bits ?? 32, conditions: [], entryTest: false };
  return (
    machine.hardwareLoop ??
    `${machine.name} has no hardware loop, so the step, compare and branch are ordinary operations.`
  );
}

/** A counter that starts at 0 goes all the way round, so 32 bits can count 2^32 trips. */
const fitsCounter = ({ most }: TripCount, { bits }: HardwareLoop): boolean => most <= 1n << BigInt(bits);

/** The trip count, or why the loop cannot use the counter. */
function countFor({ loop, tripCount }: LoopFacts, counter: HardwareLoop): TripCount | string {
  const calls = loop.blocks.flatMap((block) => block.instructions).filter(({ opcode }) => opcode === 'call');
  if (calls.some(isCounterCall)) return 'it already has a hardware counter';
  if (calls.some((call) => !intrinsicOf(call) && !isDeclaredOperation(call)))
    return 'it calls a function, which might use the counter itself';
  if (!tripCount) return 'its trip count cannot be computed before it starts';
  return fitsCounter(tripCount, counter)
    ? tripCount
    : `its trip count may not fit the ${counter.bits}-bit counter. Count with an int or a uint32_t; long and size_t may have 64 bits`;
}

function convert(
  { fn, loop }: LoopFacts,
  count: TripCount,
  { counter }: HardwareLoop,
  hints: LoopHints,
): void {
  const { preheader, header, latch } = loop;
  const names = new Names(fn);
  const [before, inside] = [
    Builder.beforeTerminator(names, preheader),
    Builder.beforeTerminator(names, latch),
  ];
  const oldBranch = terminatorOf(latch);
  before.span = inside.span = oldBranch.span;
  const type = count.most > 1n << 32n ? I64 : I32;
  const [trips, one] = [buildTrips(before, count, type), intConstant(type, 1)];
  let more: Value;
  if (counter === 'implicit') {
    before.intrinsic('set.count', 'set.loop.iterations', VOID, [trips], 'any');
    more = inside.intrinsic('more', 'loop.decrement', I1, [one], 'any');
  } else {
    const start = before.intrinsic('count.start', 'start.loop.iterations', type, [trips], 'any');
    const id = names.fresh('count');
    const next = inside.intrinsic(
      'count.next',
      'loop.decrement.reg',
      type,
      [local({ id, type }), one],
      'any',
    );
    header.instructions.unshift(
      phi(id, type, [
        [start, preheader.label],
        [next, latch.label],
      ]),
    );
    more = inside.compare('more', 'ne', next, intConstant(type, 0));
  }
  const exit = oldBranch.targets.filter((target) => target !== header.label);
  // Branch weights name the targets by position, which may just have changed.
  const metadata = Object.fromEntries(
    Object.entries(oldBranch.metadata ?? {}).filter(([kind]) => kind !== 'prof'),
  );
  // The old exit test may show that the loop is short, which the counter alone would not.
  if (count.exact === undefined && count.most <= (hints.mostTrips ?? LIMITS.cycles))
    Object.assign(metadata, tripsHint({ ...hints, mostTrips: Number(count.most) }));
  setTerminator(latch, { ...oldBranch, operands: [more], targets: [header.label, ...exit], metadata });
  removeDeadCode(fn);
}

export const hardwareLoops: IrPass = {
  name: 'hardware-loops',
  run(fn, context) {
    const counter = counterToUse(context);
    if (typeof counter === 'string')
      return { changed: false, stats: { loopsConverted: 0 }, remarks: [{ message: counter }] };
    let loopsConverted = 0;
    const remarks = findLoops(buildCfg(fn))
      .filter(({ innermost }) => innermost)
      .map(({ header }) => {
        const facts = factsAbout(fn, context.module.layout, header.label);
        const { span } = terminatorOf(facts.loop.latch);
        const count = countFor(facts, counter);
        if (typeof count === 'string') {
          const notable = facts.tripCount !== undefined && !fitsCounter(facts.tripCount, counter);
          return { message: `The loop at ${header.label} gets no hardware loop: ${count}.`, span, notable };
        }
        convert(facts, count, counter, hintsOf(context.module, facts.loop));
        loopsConverted++;
        const trips = count.exact === undefined ? 'is known before it starts' : `is ${count.exact}`;
        return {
          message: `The trip count of the loop at ${header.label} ${trips}, so the hardware counts it down: no compare or branch takes a unit.`,
          span,
        };
      });
    return { changed: loopsConverted > 0, stats: { loopsConverted }, remarks };
  },
};
