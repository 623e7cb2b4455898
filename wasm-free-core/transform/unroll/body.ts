/** The body of the unrolled loop: the copies, each handing its values to the next. */
import type { LoopFacts } from '../../analysis/loop-facts';
import { Builder, jump, phi } from '../../ir/builder';
import { retarget, setTerminator } from '../../ir/edit';
import { type Instruction, type Phi, incomingValue } from '../../ir/instructions';
import { type Block, phisOf, terminatorOf } from '../../ir/module';
import type { Names } from '../../ir/names';
import { type Value, local } from '../../ir/values';
import { type Accumulator, combine, emptyPart, withoutPromises } from './accumulators';
import { Copy, constantSteps, renaming, stepsAtOnce } from './copies';
import type { Exits } from './exits';
import type { Request } from './request';
import { type Variables, subscripted } from './variables';

export interface Plan extends Request {
  readonly facts: LoopFacts;
  readonly names: Names;
  readonly exits: Exits;
  readonly variables: Variables;
  readonly accumulators: readonly Accumulator[];
}

/** A phi of the unrolled loop, and its value after the copies so far. A split accumulator has one for each part. */
interface Carried {
  readonly phi: Phi;
  readonly start: Value;
  latest: Value;
}

export const passage = (names: Names, name: string, target: string): Block => ({
  label: names.fresh(name),
  instructions: [jump(names.fresh('br'), target)],
});

export class UnrolledBody {
  readonly blocks: Block[] = [];
  /** The blocks outside the loop in which a side exit combines the partial results. */
  readonly landings: Block[] = [];
  private readonly phis: readonly Phi[];
  private readonly carried: ReadonlyMap<string, readonly Carried[]>;
  private readonly steps: ReadonlySet<string>;
  /** By the id of each instruction in its chain. */
  private readonly accumulators: ReadonlyMap<string, Accumulator>;
  /** By the id of each of the original's phis, what the latest copy began with. */
  private given = new Map<string, Value>();

  /** `entry` is the label of its preheader. With a count, its latch is left with the last copy's test. */
  constructor(
    private readonly plan: Plan,
    entry: string,
  ) {
    const { facts, accumulators, factor } = plan;
    this.phis = phisOf(facts.loop.header);
    this.steps = constantSteps(facts);
    this.accumulators = new Map(accumulators.flatMap((each) => [...each.chain].map((id) => [id, each])));
    this.carried = new Map(this.phis.map((each) => [each.id, this.partsOf(each)]));
    for (let index = 0; index < factor; index++) this.addCopy(index);
    const phis = [...this.carried.values()].flat().map(({ phi: model, start, latest }) => ({
      ...model,
      ...phi(model.id, model.type, [
        [start, entry],
        [latest, this.latch.label],
      ]),
    }));
    this.blocks[0].instructions = [...phis, ...this.blocks[0].instructions];
  }

  get latch(): Block {
    return this.blocks[this.blocks.length - 1];
  }

  /** For the block that the count leaves to. Returns what each of the original's phis would have next, by id. */
  finishIn(done: Block): Map<string, Value> {
    const last = this.plan.factor - 1;
    return new Map(
      this.phis.map((each) => {
        const accumulator = this.accumulators.get(each.id);
        const { latest } = this.partFor(each, last);
        if (!accumulator) return [each.id, latest];
        const whole = this.whole(accumulator, done, last, latest);
        this.plan.exits.assign(accumulator.result.id, done.label, whole);
        this.assignWholeBefore(accumulator, done, last);
        return [each.id, whole];
      }),
    );
  }

  private partsOf(original: Phi): Carried[] {
    const { facts, names, parts, variables } = this.plan;
    const accumulator = this.accumulators.get(original.id);
    const start = incomingValue(original, facts.loop.preheader.label);
    if (!accumulator) return [{ phi: original, start, latest: local(original) }];
    return Array.from({ length: parts }, (_, part) => {
      const id = renaming(names, part)(original.id);
      const own = { ...original, id, variable: subscripted(variables.nameOf(original), part) };
      return { phi: own, start: part === 0 ? start : emptyPart(accumulator, start), latest: local(own) };
    });
  }

  private partFor({ id }: Phi, index: number): Carried {
    const parts = this.carried.get(id) ?? [];
    return parts[index % parts.length];
  }

  private adjusted(index: number, copy: Instruction, original: Instruction): Instruction {
    const { parts, variables } = this.plan;
    if (this.accumulators.has(original.id))
      return withoutPromises({ ...copy, variable: subscripted(copy.variable, index % parts) });
    const operands = (this.steps.has(original.id) && stepsAtOnce(original, index + 1)) || copy.operands;
    const stepped = { ...copy, operands };
    // The last copy's next value keeps the variable's own name, by which labels know it for an update.
    const isUpdate =
      index === this.plan.factor - 1 && this.phis.some(({ variable }) => variable === copy.variable);
    return isUpdate ? stepped : { ...stepped, variable: variables.inCopy(original.id, stepped, index) };
  }

  private addCopy(index: number): void {
    const { facts, names, exits, factor } = this.plan;
    const { loop, tripCount } = facts;
    const rename = renaming(names, index);
    // Where the copy before has no exit at its end, this one goes on in the same block.
    const runsOn = index > 0 && (tripCount !== undefined || terminatorOf(loop.latch).targets.length === 1);
    const header = runsOn ? this.latch.label : rename(loop.header.label);
    this.given = new Map(this.phis.map((each) => [each.id, this.partFor(each, index).latest]));
    const copy = new Copy(facts, rename, header, this.given);
    const blocks = copy.blocks((each, original) => this.adjusted(index, each, original));
    retarget(blocks[blocks.length - 1], header, loop.header.label);
    // The loop's pragmas belong on the one back edge that is left.
    if (index < factor - 1)
      for (const block of blocks) setTerminator(block, { ...terminatorOf(block), metadata: undefined });
    if (runsOn) {
      const [earlier] = this.blocks.splice(-1);
      blocks[0] = {
        ...earlier,
        instructions: [...earlier.instructions.slice(0, -1), ...blocks[0].instructions],
      };
    } else if (index > 0) retarget(this.latch, loop.header.label, header);
    for (const block of blocks) this.blocks.push(block);

    exits.assignAll(copy);
    for (const { from, to } of loop.exits)
      if (from !== loop.latch || !tripCount)
        this.keepExit(from, to, blocks[loop.blocks.indexOf(from)], copy, index);
    for (const each of this.phis) this.partFor(each, index).latest = copy.next(each);
  }

  private keepExit(original: Block, to: string, from: Block, copy: Copy, index: number): void {
    const { facts, names, exits, accumulators } = this.plan;
    if (accumulators.length === 0) {
      exits.addLeaver(original, from.label);
      return;
    }
    const landing = passage(names, `${from.label}.combine`, to);
    this.landings.push(landing);
    retarget(from, to, landing.label);
    exits.addLeaver(original, landing.label);
    for (const accumulator of accumulators) {
      const { result } = accumulator;
      const home = facts.loop.blocks.find(({ instructions }) =>
        instructions.some(({ id }) => id === result.id),
      );
      if (home && facts.cfg.dominates(home.label, original.label))
        exits.assign(result.id, landing.label, this.whole(accumulator, landing, index, copy.value(result)));
      this.assignWholeBefore(accumulator, landing, index);
    }
  }

  /** The code after the loop may read the accumulator as it was when the last iteration began. */
  private assignWholeBefore(accumulator: Accumulator, block: Block, index: number): void {
    const { id } = accumulator.phi;
    const before = this.given.get(id);
    if (before) this.plan.exits.assign(id, block.label, this.whole(accumulator, block, index, before));
  }

  /** All the parts as one, where the part of copy `index` is `own`. */
  private whole(accumulator: Accumulator, block: Block, index: number, own: Value): Value {
    const builder = Builder.beforeTerminator(this.plan.names, block);
    builder.span = this.plan.facts.induction.arithmetic.definitionOf(accumulator.result)?.span;
    const parts = (this.carried.get(accumulator.phi.id) ?? []).map(({ latest }) => latest);
    return combine(builder, accumulator, parts.with(index % parts.length, own));
  }
}
