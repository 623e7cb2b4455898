/** The checklist that a loop must pass, and the plan that comes of it. Nothing is edited here. */
import { Aliasing } from '../../analysis/alias';
import type { Affine } from '../../analysis/induction';
import type { LoopFacts } from '../../analysis/loop-facts';
import { type LoopHints, hintsOf } from '../../analysis/loop-hints';
import { splitAddress } from '../../analysis/polynomial';
import type { TripCount } from '../../analysis/trip-count';
import { Declined } from '../../diagnostics';
import { accessOf, accessesIn } from '../../ir/access';
import { definitionsIn } from '../../ir/edit';
import { type Instruction, type Phi, incomingValue, isPhi } from '../../ir/instructions';
import { terminatorOf } from '../../ir/module';
import { type Value, local } from '../../ir/values';
import type { Wording } from '../../naming/wording';
import { counted } from '../../wording';
import type { PassContext } from '../pass';
import { type Stream, refusalFor, shortestBackward, streamOf } from './memory';
import { type Narrowing, bitsIn, narrowTo } from './narrowing';
import { mostTrips } from './no-wrap';
import { Ranges } from './ranges';
import { type Reduction, reductionAt } from './reductions';
import { Refusal } from './refusal';
import {
  type ScalarBody,
  hasVectors,
  requireNoEffects,
  requireVectorForm,
  scalarBodyOf,
} from './scalar-body';
import type { VectorizeCheck, VectorizeQuestion } from './trace';

export interface Plan {
  readonly facts: LoopFacts;
  readonly hints: LoopHints;
  readonly body: ScalarBody;
  readonly count: TripCount;
  /** There are never more elements than this. */
  readonly most: bigint;
  readonly lanes: number;
  readonly narrowing: Narrowing;
  /** By the id of their access. */
  readonly streams: ReadonlyMap<string, Stream>;
  readonly reductions: readonly Reduction[];
  /** The stores, and what they and the reductions need, in order. Addresses and the exit test are not among it. */
  readonly work: readonly Instruction[];
  /** The inductions whose last values are used after the loop. */
  readonly lastValues: ReadonlyMap<Instruction, Affine>;
}

const LANE_WIDTHS = [8, 16, 32];
const WIDEST_LANE = 32;
/** The lane mask counts elements in 32 bits. */
export const MOST_ELEMENTS = (1n << 32n) - 1n;

export class Legality {
  /** Those that were made, the last of which may have failed. */
  readonly checks: VectorizeCheck[] = [];
  private readonly hints: LoopHints;
  private readonly body: ScalarBody;
  private readonly definitions: ReadonlyMap<string, Instruction>;
  private readonly fewestLanes: number;

  constructor(
    private readonly facts: LoopFacts,
    private readonly wording: Wording,
    private readonly context: PassContext,
    private readonly vectorBits: number,
  ) {
    this.hints = hintsOf(context.module, facts.loop);
    this.body = scalarBodyOf(facts.loop.header, (value) => facts.induction.arithmetic.definitionOf(value));
    this.definitions = definitionsIn(this.body.instructions);
    this.fewestLanes = Math.max(2, Math.floor(vectorBits / WIDEST_LANE));
  }

  /** Throws a `Refusal` at the first check that fails. */
  plan(): Plan {
    const { facts, hints, body } = this;
    const count = this.ask('count', () => this.counted());
    const streams = this.ask('strides', () => this.streams());
    const { reductions, lastValues } = this.ask('carried', () => this.carried());
    const work = this.ask('operations', () => this.work(reductions));
    const choices = this.ask('width', () => this.widths(work, reductions));
    const narrowing = this.ask('memory', () => this.widestSafe(choices));
    const [most, lanes] = [this.mostElements(count), this.lanesOf(narrowing)];
    return { facts, hints, body, count, most, lanes, narrowing, streams, reductions, work, lastValues };
  }

  private ask<T>(question: VectorizeQuestion, check: () => readonly [answer: T, finding: string]): T {
    try {
      const [answer, finding] = check();
      this.checks.push({ question, holds: true, finding });
      return answer;
    } catch (error) {
      const refusal = error instanceof Declined ? new Refusal(error.message, error.span) : error;
      if (refusal instanceof Refusal)
        this.checks.push({ question, holds: false, finding: refusal.message, span: refusal.span });
      throw refusal;
    }
  }

  private readonly definitionOf = (value: Value): Instruction | undefined =>
    (value.kind === 'local' && this.definitions.get(value.id)) ||
    this.facts.induction.arithmetic.definitionOf(value);

  private lanesOf({ laneBits }: Narrowing): number {
    return this.vectorBits / laneBits;
  }

  /** No array is larger than half the address space, so one that every iteration walks limits their number. */
  private mostElements(count: TripCount): bigint {
    const most = mostTrips(this.facts, count);
    const { induction, layout } = this.facts;
    const walks = accessesIn(this.facts.loop.header.instructions).some(
      ({ address, masked }) => !masked && induction.affine(address)?.step.size,
    );
    const room = 1n << BigInt(layout.pointerBits - 1);
    return walks && room < most ? room : most;
  }

  private counted(): [TripCount, string] {
    const { loop, tripCount } = this.facts;
    const { hints, fewestLanes } = this;
    const { span } = terminatorOf(loop.latch);
    if (loop.blocks.some(hasVectors)) throw new Refusal('it already works on vectors', span);
    if (hints.vectorized) throw new Refusal('it is what another vectorizer has left', span);
    if (hints.disabled || (hints.mostLanes ?? fewestLanes) < fewestLanes)
      throw new Refusal('a pragma forbids it', span, 'Remove the pragma to allow it.');
    const sideExit = loop.exits.find(({ from }) => from !== loop.latch);
    if (sideExit)
      throw new Refusal(
        'it can leave in the middle of its body, and lanes cannot stop one by one',
        terminatorOf(sideExit.from).span,
        loop.exits.length > 1 ? 'Find the end in a loop of its own.' : 'Let canonicalize rotate the loop.',
      );
    if (loop.blocks.length > 1)
      throw new Refusal(
        'its body still has branches',
        terminatorOf(loop.header).span,
        'if-convert must flatten them first.',
      );
    if (!tripCount) throw new Refusal('its trip count cannot be computed before it starts', span);
    const most = this.mostElements(tripCount);
    if (most > MOST_ELEMENTS)
      throw new Refusal(
        'its trip count may not fit the 32 bits of a lane mask',
        span,
        'Count with an int or a uint32_t; long, size_t and pointers may have 64 bits.',
      );
    if (most <= fewestLanes || (hints.mostTrips ?? Infinity) <= fewestLanes)
      throw new Refusal('it is so short that one vector would leave no loop to pipeline', span);
    requireNoEffects(this.body);
    return [
      tripCount,
      `it has one exit, and its trip count is ${tripCount.exact ?? 'known before it starts'}`,
    ];
  }

  private streams(): [Map<string, Stream>, string] {
    const { facts, wording, body } = this;
    const accesses = accessesIn(body.instructions);
    const streams = new Map(
      accesses.map((access) => {
        const { id } = access.instruction;
        return [id, streamOf(facts, wording, access, body.guards.has(id))];
      }),
    );
    const cells = accesses.flatMap(({ instruction, address }) => {
      const stream = streams.get(instruction.id);
      return stream?.walks ? wording.cell(address, stream.size) : [];
    });
    const [first, ...others] = new Set(cells);
    if (first === undefined)
      throw new Refusal('it walks through no array', terminatorOf(facts.loop.latch).span);
    const subject =
      others.length > 2 ? `${first} and ${others.length} others` : [first, ...others].join(', ');
    return [streams, `${subject} ${others.length > 0 ? 'each move' : 'moves'} on by one element`];
  }

  private reduction(phi: Phi): Reduction {
    const { instructions, guards } = this.body;
    const next = incomingValue(phi, this.facts.loop.latch.label);
    const found = reductionAt(phi, next, instructions, guards, this.definitionOf);
    const name = this.wording.brief(local(phi));
    if ('culprit' in found)
      throw new Refusal(
        `each iteration needs the ${name} of the one before, which is a recurrence`,
        found.culprit.span ?? phi.span,
      );
    const strict =
      found.fold === 'fadd' &&
      found.terms.find(({ link }) => !link.flags.some((flag) => flag === 'fast' || flag === 'reassoc'));
    if (strict)
      throw new Refusal(
        `${name} is a floating-point sum, which rounds differently in another order`,
        strict.link.span,
        'Sum integers, or paste IR that clang made with -ffast-math.',
        {
          kind: 'float-sum',
          lanes: this.vectorBits / Math.min(bitsIn(phi.type), WIDEST_LANE),
          sum: name,
          span: strict.link.span,
        },
      );
    return found;
  }

  private carried(): [Pick<Plan, 'reductions' | 'lastValues'>, string] {
    const { fn, loop, induction } = this.facts;
    const phis = this.body.instructions.filter(isPhi);
    const reductions = phis.filter((phi) => !induction.affine(local(phi))).map((phi) => this.reduction(phi));
    const results = new Set(reductions.map(({ result }) => result.id));
    const lastValues = new Map<Instruction, Affine>();
    const outside = fn.blocks.flatMap((block) => (block === loop.header ? [] : block.instructions));
    for (const value of outside.flatMap(({ operands }) => operands)) {
      const definition = induction.isInvariant(value) ? undefined : this.definitionOf(value);
      if (!definition || results.has(definition.id)) continue;
      const path = induction.affine(value);
      if (!path || (value.type.kind === 'pointer' && !splitAddress(path.start)))
        throw new Refusal(
          `${this.wording.describe(value)} is used after the loop, and only the last active lane would have it`,
          definition.span,
          'Work it out again after the loop.',
        );
      lastValues.set(definition, path);
    }
    const names = reductions.map(({ phi }) => this.wording.brief(local(phi))).join(' and ');
    const finding = names
      ? `${names} can take terms in any order`
      : 'only counters pass from one iteration to the next';
    return [{ reductions, lastValues }, finding];
  }

  private work(reductions: readonly Reduction[]): [Instruction[], string] {
    const { instructions, guards } = this.body;
    const needed = new Set<Instruction>(instructions.filter(({ opcode }) => opcode === 'store'));
    const need = (value: Value | undefined): void => {
      const definition = value?.kind === 'local' ? this.definitions.get(value.id) : undefined;
      if (definition) needed.add(definition);
    };
    for (const { value, factor, conditions } of reductions.flatMap(({ terms }) => terms))
      [value, factor, ...conditions.map((each) => each.value)].forEach(need);
    for (const instruction of needed) {
      const { id, opcode, operands, span } = instruction;
      if (opcode !== 'store') requireVectorForm(instruction);
      const data =
        opcode === 'phi'
          ? []
          : operands.filter((_, index) => index !== accessOf(instruction)?.addressOperand);
      if (data.some(({ type }) => bitsIn(type) === 0))
        throw new Refusal('it computes with pointers or structs, and lanes hold only numbers', span);
      [...data, guards.get(id)].forEach(need);
    }
    return [instructions.filter((each) => needed.has(each)), 'each can be done lane by lane'];
  }

  /** The widths in which the loop is exact, the narrowest first. */
  private widths(work: readonly Instruction[], reductions: readonly Reduction[]): [Narrowing[], string] {
    const ranges = new Ranges(this.body.instructions, this.definitionOf);
    const tooWide = ({ span }: Instruction): Refusal =>
      new Refusal(
        `it needs elements of more than ${WIDEST_LANE} bits, which the vector unit does not compute with`,
        span,
        'Use int and float, and write constants as 0.5f.',
      );
    const wideSum = reductions.find(({ phi }) => bitsIn(phi.type) > WIDEST_LANE);
    if (wideSum) throw tooWide(wideSum.result);
    const attempts = LANE_WIDTHS.filter((bits) => this.vectorBits % bits === 0 && bits < this.vectorBits).map(
      (bits) => narrowTo(bits, work, reductions, ranges, this.definitionOf),
    );
    const choices = attempts.flatMap((each) => ('culprit' in each ? [] : each));
    const [narrowest] = choices;
    if (!narrowest)
      throw tooWide(
        attempts.flatMap((each) => ('culprit' in each ? each.culprit : [])).at(-1) ??
          terminatorOf(this.facts.loop.latch),
      );
    const promoted = work.some((each) => !isPhi(each) && bitsIn(each.type) > narrowest.laneBits);
    const reason = promoted
      ? `${narrowest.laneBits} bits give exactly the same results`
      : `elements have at most ${narrowest.laneBits} bits`;
    return [choices, `${reason}, so ${this.lanesOf(narrowest)} fit in a vector`];
  }

  /** Wider lanes are fewer, which may be what a dependence, a pragma or a short loop needs. */
  private widestSafe(choices: readonly Narrowing[]): [Narrowing, string] {
    const { facts, hints, context } = this;
    const aliasing = new Aliasing(context.module, facts.fn, context.options.assumeNoAlias === true);
    const backward = shortestBackward(facts, aliasing, hints.independent);
    const trips = Math.min(Number(facts.tripCount?.most), hints.mostTrips ?? Infinity);
    const limit = Math.min(backward?.distance ?? Infinity, hints.mostLanes ?? Infinity, trips - 1);
    const fewest = choices[choices.length - 1];
    if (backward && backward.distance < this.lanesOf(fewest))
      throw refusalFor(facts, this.wording, backward, this.lanesOf(fewest));
    const choice = choices.find((each) => this.lanesOf(each) <= limit) ?? fewest;
    if (backward)
      return [
        choice,
        `the nearest dependence is ${counted(backward.distance, 'iteration')} long, which allows ${this.lanesOf(choice)} lanes`,
      ];
    const promise = hints.independent ? ', as ivdep promises' : '';
    const stores = this.body.instructions.some(({ opcode }) => opcode === 'store');
    return [
      choice,
      stores ? `every access still finds what it would have found${promise}` : 'it stores nothing',
    ];
  }
}
