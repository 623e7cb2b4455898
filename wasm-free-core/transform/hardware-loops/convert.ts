/** Puts the counter in, with LLVM's intrinsics. */
import type { LoopFacts } from '../../analysis/loop-facts';
import { hintsOf, tripsHint } from '../../analysis/loop-hints';
import { bodyOf, findLoops } from '../../analysis/loops';
import * as P from '../../analysis/polynomial';
import { guardsOnEdge } from '../../analysis/guards';
import type { TripCount } from '../../analysis/trip-count';
import { Builder, phi } from '../../ir/builder';
import { removeDeadCode, setTerminator } from '../../ir/edit';
import { intrinsicOf } from '../../ir/intrinsics';
import { type Block, type Module, terminatorOf } from '../../ir/module';
import { Names } from '../../ir/names';
import { I1, I32, I64, type IntType, type Type, VOID } from '../../ir/types';
import { type Value, intConstant, local } from '../../ir/values';
import { LIMITS } from '../../limits';
import type { HardwareLoop } from '../../target/machine';
import { buildTrips } from '../materialize';
import type { CounterOutcome } from './trace';

/** A branch above the loop that skips it exactly when its count is 0. */
interface Guard {
  readonly block: Block;
  readonly count: Value;
}

function guardOnCount(
  { cfg, loop, induction: { arithmetic } }: LoopFacts,
  count: TripCount,
  type: IntType,
): Guard | undefined {
  const sources = cfg.predecessors(loop.preheader.label);
  // Arm keeps the plain start for a masked loop, whose tail may yet be predicated.
  const isMasked = bodyOf(loop).some((each) => /lane\.mask|vctp/.test(intrinsicOf(each) ?? ''));
  if (sources.length !== 1 || isMasked || count.firstTest || count.stride !== 1n) return undefined;
  const trips = P.add(count.distance, P.constant(1n));
  const guard = guardsOnEdge(cfg, arithmetic, sources[0], loop.preheader.label).find(
    ({ predicate, left, right }) =>
      predicate === 'ne' &&
      right.kind === 'int' &&
      right.value === 0n &&
      right.type.bits <= Math.min(type.bits, count.type.bits) &&
      P.wrap(
        P.subtract(trips, arithmetic.read(left, right.type.bits < count.type.bits ? 'unsigned' : 'modular')),
        count.type.bits,
      ).size === 0,
  );
  // The exit of an earlier loop is no place to start this one.
  const isExit = (): boolean =>
    findLoops(cfg).some(({ exits }) => exits.some(({ to }) => to === loop.preheader.label));
  if (!guard || isExit()) return undefined;
  return { block: cfg.block(sources[0]), count: guard.left };
}

/** Makes the block go on to `onward` if `condition` holds, and otherwise where else it went. */
function branchOn(block: Block, condition: Value, onward: (label: string) => boolean, hint = {}): void {
  const old = terminatorOf(block);
  // Branch weights name the targets by position, which may change here.
  const kept = Object.entries(old.metadata ?? {}).filter(([kind]) => kind !== 'prof');
  const targets = old.targets.toSorted((a, b) => Number(onward(b)) - Number(onward(a)));
  setTerminator(block, {
    ...old,
    operands: [condition],
    targets,
    metadata: { ...Object.fromEntries(kept), ...hint },
  });
}

/** Loads the counter in the guard's place. Returns what a counter in a register starts as. */
function startWithTest(
  names: Names,
  guard: Guard,
  preheader: string,
  type: IntType,
  { counter }: HardwareLoop,
): Value {
  const builder = Builder.beforeTerminator(names, guard.block);
  builder.span = terminatorOf(guard.block).span;
  const trips = builder.resize('trips', guard.count, type, false);
  const enterIf = (condition: Value): void =>
    branchOn(guard.block, condition, (label) => label === preheader);
  if (counter === 'implicit') {
    enterIf(builder.intrinsic('enter', 'test.set.loop.iterations', I1, [trips], 'any'));
    return trips;
  }
  const pairType: Type = { kind: 'struct', fields: [type, I1], packed: false };
  const pair = builder.intrinsic('count.test', 'test.start.loop.iterations', pairType, [trips], 'any');
  const member = (name: string, index: number, type: Type): Value =>
    builder.compute(name, { opcode: 'extractvalue', type, operands: [pair], indices: [index] });
  const start = member('count.start', 0, type);
  enterIf(member('enter', 1, I1));
  return start;
}

function startPlainly(builder: Builder, trips: Value, { counter }: HardwareLoop): Value {
  if (counter === 'register')
    return builder.intrinsic('count.start', 'start.loop.iterations', trips.type, [trips], 'any');
  builder.intrinsic('set.count', 'set.loop.iterations', VOID, [trips], 'any');
  return trips;
}

/** The old exit test may show that the loop is short, which the counter alone would not. */
function shortLoopHint(module: Module, { loop }: LoopFacts, count: TripCount): Record<string, string> {
  const hints = hintsOf(module, loop);
  const isNews = count.exact === undefined && count.most <= (hints.mostTrips ?? LIMITS.cycles);
  return loop.innermost && isNews ? tripsHint({ ...hints, mostTrips: Number(count.most) }) : {};
}

export function insertCounter(
  module: Module,
  facts: LoopFacts,
  exiting: Block,
  count: TripCount,
  form: HardwareLoop,
): CounterOutcome {
  const { fn, loop } = facts;
  const { preheader, header, latch } = loop;
  const names = new Names(fn);
  const [before, inside] = [preheader, exiting].map((block) => Builder.beforeTerminator(names, block));
  before.span = inside.span = terminatorOf(exiting).span;
  const type = count.most > 1n << 32n ? I64 : I32;
  const one = intConstant(type, 1);
  const guard = form.entryTest && exiting === latch ? guardOnCount(facts, count, type) : undefined;
  const start = guard
    ? startWithTest(names, guard, preheader.label, type, form)
    : startPlainly(before, buildTrips(before, count, type), form);

  let more: Value;
  if (form.counter === 'implicit') more = inside.intrinsic('more', 'loop.decrement', I1, [one], 'any');
  else {
    const id = names.fresh('count');
    const next = inside.intrinsic(
      'count.next',
      'loop.decrement.reg',
      type,
      [local({ id, type }), one],
      'any',
    );
    // This is what the latch rule protects: from any other block, no edge leads to the header.
    header.instructions.unshift(
      phi(id, type, [
        [start, preheader.label],
        [next, exiting.label],
      ]),
    );
    more = inside.compare('more', 'ne', next, intConstant(type, 0));
  }
  branchOn(
    exiting,
    more,
    (label) => loop.labels.has(label),
    exiting === latch ? shortLoopHint(module, facts, count) : {},
  );
  removeDeadCode(fn);
  return {
    kind: 'converted',
    block: exiting.label,
    entryTest: guard !== undefined,
  };
}
