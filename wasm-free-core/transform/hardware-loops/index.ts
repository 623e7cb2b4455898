/**
 * Hands the counting of a loop to the target, so that its step, compare and branch cost nothing. After LLVM's
 * `HardwareLoops`: an implicit counter is set before the loop and decremented out of sight; a counter in a register is
 * carried round by a phi.
 *
 * Invariant: the counter starts at the number of times that its block would run, and no loop inside or round its own
 * has one. We depart from LLVM in judging a count by its range and not its type, and in trying the latch first.
 */
import { type LoopFacts, factsAbout } from '../../analysis/loop-facts';
import { hintsOf } from '../../analysis/loop-hints';
import { type Loop, bodyOf, findLoops } from '../../analysis/loops';
import type { Remark } from '../../diagnostics';
import { buildCfg, successorsOf } from '../../ir/cfg';
import type { Instruction } from '../../ir/instructions';
import { intrinsicOf, isCounterCall } from '../../ir/intrinsics';
import type { Func } from '../../ir/module';
import type { IrPass, PassContext } from '../pass';
import { insertCounter } from './convert';
import { type Candidate, type CounterRules, examineExits, fails } from './exit-conditions';
import { checkTarget, isRealCall } from './target-conditions';
import type { CounterDecision, CounterOutcome } from './trace';

interface Rules extends CounterRules {
  readonly forced: boolean;
}

/** A loop's place in its nest. */
interface Level {
  readonly header: string;
  readonly parent?: string;
  readonly nested: Set<string>;
  /** Whether it, or a loop round it, came with a counter. */
  readonly arrivedCounted: boolean;
}

type Refusal = Extract<CounterOutcome, { kind: 'refused' }>;

function rulesFor({ machine, options }: PassContext): Rules | string {
  const { hardwareLoops: mode = 'auto', mistakes = [] } = options;
  if (mode === 'off')
    return 'Hardware loops are switched off, so the loop keeps its step, compare and branch.';
  const form =
    mode === 'auto'
      ? machine.hardwareLoop
      : { counter: mode, bits: machine.hardwareLoop?.bits ?? 32, conditions: [], entryTest: false };
  if (!form)
    return `${machine.name} has no hardware loop, so the step, compare and branch are ordinary operations.`;
  return { ...form, forced: mode !== 'auto', ignoreLatchRule: mistakes.includes('ignore-latch-rule') };
}

/** Each loop after those inside it, and otherwise in order. A remainder loop is too short to be worth a counter. */
function innermostFirst(fn: Func, { module }: PassContext): Level[] {
  const owners = new Map<string, Level>();
  const levels = findLoops(buildCfg(fn)).flatMap((loop) => {
    const parent = owners.get(loop.header.label);
    const arrivedCounted =
      (parent?.arrivedCounted ?? false) ||
      loop.exits.some(({ from }) =>
        from.instructions.some((each) => intrinsicOf(each)?.startsWith('loop.decrement')),
      );
    const level: Level = {
      header: loop.header.label,
      parent: parent?.header,
      nested: new Set(),
      arrivedCounted,
    };
    for (const label of loop.labels) {
      parent?.nested.add(label);
      owners.set(label, level);
    }
    return loop.innermost && hintsOf(module, loop).remainder ? [] : level;
  });
  const hasInner = ({ nested }: Level): boolean => nested.size > 0;
  return [...levels.filter((level) => !hasInner(level)), ...levels.filter(hasInner).reverse()];
}

/** A cycle with two ways in is no loop to our analyses, so a block on it would seem to run once an iteration. */
function hasTangle({ cfg }: LoopFacts, { blocks }: Loop): boolean {
  const seen = new Set<string>();
  return blocks.some((block) => {
    seen.add(block.label);
    return successorsOf(block).some((target) => seen.has(target) && !cfg.dominates(target, block.label));
  });
}

/** What rules a counter out on any target, whichever exit it were given. */
function obstacleIn(
  facts: LoopFacts,
  level: Level,
  rules: Rules,
  { module }: PassContext,
): Omit<Refusal, 'kind' | 'by'> | undefined {
  const body = bodyOf(facts.loop);
  if (level.arrivedCounted)
    return { because: 'it already has a hardware counter, or is inside a loop that has' };
  if (body.some(isCounterCall))
    return { because: 'a loop inside it has the counter, and only one level of a nest can' };
  if (hasTangle(facts, facts.loop)) return { because: 'it holds a cycle that has more than one way in' };
  if (rules.conditions.includes('no-library-call') || (rules.forced && rules.counter === 'register'))
    return undefined;
  // A forced counter trusts other code to preserve it. A function of this module may be given the same counter.
  const mayBeOurs = (call: Instruction): boolean =>
    call.opcode === 'call' &&
    (call.callee === undefined || module.functions.some(({ name }) => name === call.callee));
  const call = body.find((each) => isRealCall(each) && (!rules.forced || mayBeOurs(each)));
  return call && { because: 'it calls a function, which might use the counter itself', span: call.span };
}

/** Of the exits, the one that came nearest says most. */
function nearestMiss(exits: readonly Candidate[]): Refusal {
  const { record } = exits.findLast(({ count }) => count) ?? exits.at(-1) ?? {};
  const failed = record?.checks.filter(fails) ?? [];
  const reason = failed.find(({ condition }) => condition !== 'latch') ?? failed.at(0);
  return { kind: 'refused', by: 'exits', because: reason?.because ?? 'it never ends', span: record?.span };
}

function decide(fn: Func, level: Level, rules: Rules, context: PassContext): CounterDecision {
  const facts = factsAbout(fn, context.module.layout, level.header);
  const { loop } = facts;
  const exits = examineExits(facts, level.nested, rules);
  const targetChecks = checkTarget(facts, exits, rules, context.machine);
  const blocks = loop.blocks.map((block) => ({
    label: block.label,
    successors: successorsOf(block),
    nested: level.nested.has(block.label),
    span: block.span,
  }));
  const settle = (): CounterOutcome => {
    const obstacle = obstacleIn(facts, level, rules, context);
    if (obstacle) return { kind: 'refused', by: 'loop', ...obstacle };
    const objection = targetChecks.find(fails);
    if (objection) return { kind: 'refused', by: 'target', because: objection.because, span: objection.span };
    const fit = exits.filter(({ record }) => !record.checks.some(fails));
    // Only at the latch does a counter cost nothing.
    const chosen = fit.find(({ block }) => block === loop.latch) ?? fit.at(0);
    return chosen?.count
      ? insertCounter(context.module, facts, chosen.block, chosen.count, rules)
      : nearestMiss(exits);
  };
  return {
    header: level.header,
    preheader: loop.preheader.label,
    latch: loop.latch.label,
    parent: level.parent,
    blocks,
    targetChecks,
    exits: exits.map(({ record }) => record),
    outcome: settle(),
  };
}

function remarkOn({ header, latch, blocks, exits, outcome }: CounterDecision, { counter }: Rules): Remark {
  if (outcome.kind === 'refused') {
    const isTooLong = exits.some(({ checks }) =>
      checks.some((each) => each.condition === 'fits' && each.because === outcome.because),
    );
    return {
      message: `The loop at ${header} gets no hardware loop: ${outcome.because}.`,
      span: outcome.span ?? exits.at(-1)?.span,
      notable: isTooLong && !blocks.some(({ nested }) => nested),
    };
  }
  const { runs, span } = exits.find(({ block }) => block === outcome.block) ?? {};
  const entry = outcome.entryTest
    ? ' The instruction that starts it also skips it when that count is 0.'
    : '';
  if (outcome.block === latch)
    return {
      message: `The trip count of the loop at ${header} is ${runs}, known before it starts, so the hardware counts it down: no compare or branch takes a unit.${entry}`,
      span,
    };
  const message =
    counter === 'register'
      ? `The latch rule is ignored on purpose: the loop at ${header} gets a counter in a register, whose phi expects an edge from ${outcome.block}. The back edge leaves ${latch}.`
      : `The test in ${outcome.block} runs ${runs} times, so the hardware counts it down. That block is not the latch of the loop at ${header}, so it is not free: to be scheduled, it becomes a step, a compare and a branch again.`;
  return { message, span };
}

export const hardwareLoops: IrPass = {
  name: 'hardware-loops',
  run(fn, context) {
    const rules = rulesFor(context);
    if (typeof rules === 'string')
      return { changed: false, stats: { loopsConverted: 0 }, remarks: [{ message: rules }] };
    const loops = innermostFirst(fn, context).map((level) => decide(fn, level, rules, context));
    const loopsConverted = loops.filter(({ outcome }) => outcome.kind === 'converted').length;
    const { counter, forced } = rules;
    return {
      changed: loopsConverted > 0,
      stats: { loopsConverted },
      remarks: loops.map((loop) => remarkOn(loop, rules)),
      trace: () => ({
        pass: 'hardware-loops',
        machine: context.machine.name,
        native: context.machine.hardwareLoop !== undefined,
        counter,
        forced,
        loops,
      }),
    };
  },
};
