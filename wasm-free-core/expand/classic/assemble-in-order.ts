/**
 * Puts an in-order pipeline into the function, beside the original loop:
 *
 *   preheader ── long enough ──> prologs -> kernel -> epilogs ── none left ──> loop.exit
 *       └─ too short ──> plain.entry <── some left ──────┘                        ^
 *                            └─> the original loop ───────────────────────────────┘
 *
 * An edge that a constant count rules out is not made, and the original loop goes if nothing leads to it.
 */
import type { HardwareCounter } from '../../analysis/hardware-counter';
import type { TripCount } from '../../analysis/trip-count';
import { Builder, branch, jump, phi } from '../../ir/builder';
import { renameSource, replaceUses, setTerminator, substitute, usersIn } from '../../ir/edit';
import { type Instruction, type Phi, isPhi } from '../../ir/instructions';
import { type Block, type Func, copyFunction, terminatorOf } from '../../ir/module';
import { type Value, intConstant, local } from '../../ir/values';
import { loopMetadataOf } from '../assemble';
import type { PipelineBlock } from '../pipeline-blocks';
import type { Exit } from '../plan';
import type { InOrderBlocks } from './in-order-blocks';
import { type Trips, buildEnough, buildShares, tripsOf } from './trip-split';

export interface InOrderAssembly {
  readonly fn: Func;
  /** The preheader, and every block from there to the way out. */
  readonly region: readonly Block[];
  readonly keepsPlainLoop: boolean;
}

type Incoming = readonly [Value, string];

/** A way into the original loop. */
interface PlainEntry {
  readonly from: string;
  readonly trips: Value;
  /** Whether it comes after the pipeline, and takes up where that stopped. */
  readonly resumes: boolean;
}

class Assembler {
  private readonly fn: Func;
  private readonly preheader: Block;
  private readonly pipeline: Block[] = [];
  private readonly plainEntry: Block;
  private readonly join: Block;
  private readonly entries: PlainEntry[] = [];

  constructor(
    private readonly blocks: InOrderBlocks,
    private readonly exit: Exit,
  ) {
    const { input, plan, names } = blocks;
    this.fn = copyFunction(input.fn);
    [this.preheader] = this.fn.blocks.filter(({ label }) => label === plan.preheader);
    this.plainEntry = this.newBlock(names.fresh('plain.entry'));
    this.join = this.newBlock(names.fresh('loop.exit'));
  }

  assemble(count: TripCount): InOrderAssembly {
    const { blocks, fn, preheader, pipeline, plainEntry, join } = this;
    const { input, plan, names, shortest, unroll } = blocks;
    preheader.instructions = preheader.instructions.filter(({ id }) => id !== plan.counter?.setup.id);
    const trips = tripsOf(Builder.beforeTerminator(names, preheader), count, plan.counter?.trips);
    const entry = this.newBlock(names.fresh('pipeline.entry'));
    this.testLength(trips, entry, count.exact === undefined && shortest > 1);
    const { passes, leftover } = buildShares(this.builderFor(entry), trips, shortest, unroll);
    const kernel = this.layPipeline(entry, trips, passes);
    const mayFinish = this.leavePipeline(trips, leftover);

    const keepsPlainLoop = this.entries.length > 0;
    const plain = keepsPlainLoop ? [plainEntry, ...this.enterPlainLoop()] : [];
    this.joinResults(mayFinish, keepsPlainLoop);
    blocks.closePhis();
    const before = pipeline[pipeline.indexOf(kernel) - 1].label;
    const phis = [...blocks.kernel.arrivals.values()].map(({ phi }) => phi);
    kernel.instructions = [
      ...phis.map((each) => ({ ...each, sources: each.sources.with(0, before) })),
      ...kernel.instructions,
    ];

    const added = [...pipeline, ...plain, join];
    this.dropUnreadTests(added);
    fn.blocks = fn.blocks.flatMap((block) =>
      block.label === input.header ? added : plan.labels.has(block.label) ? [] : block,
    );
    return { fn, region: [preheader, ...added], keepsPlainLoop };
  }

  private newBlock(label: string, windows: readonly PipelineBlock[] = []): Block {
    const instructions = windows.flatMap(({ clones }) => clones.map(({ instruction }) => instruction));
    return { label, instructions, span: this.blocks.plan.span };
  }

  private builderFor({ instructions }: Block): Builder {
    return Builder.appendingTo(this.blocks.names, instructions);
  }

  private jumpFrom(block: Block, target: string): void {
    block.instructions.push(jump(this.blocks.names.fresh(`${block.label}.br`), target));
  }

  private testLength(trips: Trips, { label }: Block, mayBeShort: boolean): void {
    const { blocks, preheader, plainEntry } = this;
    const { id } = terminatorOf(preheader);
    if (!mayBeShort) return setTerminator(preheader, jump(id, label));
    const enough = buildEnough(Builder.beforeTerminator(blocks.names, preheader), trips, blocks.shortest);
    setTerminator(preheader, branch(id, enough, label, plainEntry.label));
    this.entries.push({ from: preheader.label, trips: trips.value, resumes: false });
  }

  /** Returns the kernel. The last block is left without its branch. */
  private layPipeline(entry: Block, trips: Trips, passes: Value): Block {
    const { names, prologs, copies, epilogs } = this.blocks;
    const single = (window: PipelineBlock): Block => this.newBlock(window.label, [window]);
    const kernel = this.newBlock(this.blocks.kernel.label, copies);
    const filling = [entry, ...prologs.map(single)];
    const draining = epilogs.length > 0 ? epilogs.map(single) : [this.newBlock(names.fresh('pipeline.end'))];
    this.closeKernel(kernel, filling[filling.length - 1], draining[0], trips, passes);
    this.pipeline.push(...filling, kernel, ...draining);
    for (const [index, block] of this.pipeline.slice(0, -1).entries())
      if (block !== kernel) this.jumpFrom(block, this.pipeline[index + 1].label);
    return kernel;
  }

  private closeKernel(kernel: Block, before: Block, after: Block, { type }: Trips, passes: Value): void {
    const { blocks } = this;
    const { names, input, plan } = blocks;
    const close = (condition: Value, targets = [kernel.label, after.label]): void => {
      const id = names.fresh(`${kernel.label}.br`);
      const metadata = loopMetadataOf(plan.branch);
      kernel.instructions.push({ ...plan.branch, id, operands: [condition], targets, metadata });
    };
    const [test] = plan.branch.operands;
    if (plan.counter) return close(this.copyCounter(plan.counter, kernel, before, passes));
    // The loop's own test is in stage 0, so it says whether the newest iteration is the last.
    if (blocks.unroll === 1)
      return close(
        blocks.finalValue(test),
        plan.branch.targets.map((target) => (target === input.header ? kernel : after).label),
      );
    // It cannot say whether U more are to come, so the kernel counts its passes.
    const builder = this.builderFor(kernel);
    const id = names.fresh('passes.left');
    const next = builder.binary('passes.next', 'sub', local({ id, type }), intConstant(type, 1));
    kernel.instructions.unshift(
      phi(id, type, [
        [passes, before.label],
        [next, kernel.label],
      ]),
    );
    close(builder.compare('more.passes', 'ne', next, intConstant(type, 0)));
  }

  /** Gives the kernel a hardware counter of the same form as the original's. Returns the copy of what the branch tests. */
  private copyCounter(counter: HardwareCounter, kernel: Block, before: Block, passes: Value): Value {
    const { names, plan } = this.blocks;
    const originals = [counter.setup, ...counter.members];
    const copies = originals.map((each) => ({ ...each, id: names.fresh(`${each.id}.k`) }));
    const renamed = new Map(originals.map(({ id }, index) => [id, local(copies[index])]));
    const [setup, ...members] = copies.map((each) => substitute(each, renamed));
    before.instructions.push({ ...setup, operands: [passes] });
    for (const member of members) {
      if (!isPhi(member)) kernel.instructions.push(member);
      else {
        const sources = member.sources.map((label) => (label === plan.latch ? kernel : before).label);
        kernel.instructions.unshift({ ...member, sources });
      }
    }
    return substitute(plan.branch, renamed).operands[0];
  }

  private get last(): Block {
    return this.pipeline[this.pipeline.length - 1];
  }

  /** Returns whether the pipeline may run the last iteration. */
  private leavePipeline({ type }: Trips, leftover: Value): boolean {
    const { last, plainEntry, join } = this;
    const known = leftover.kind === 'int' ? leftover.value : undefined;
    if (known !== 0n) this.entries.push({ from: last.label, trips: leftover, resumes: true });
    if (known !== undefined) {
      this.jumpFrom(last, (known === 0n ? join : plainEntry).label);
      return known === 0n;
    }
    const isDone = this.builderFor(last).compare('none.left', 'eq', leftover, intConstant(type, 0));
    const id = this.blocks.names.fresh(`${last.label}.br`);
    last.instructions.push(branch(id, isDone, join.label, plainEntry.label));
    return true;
  }

  /** The value that comes in on every edge, through a phi if they differ. */
  private merge(block: Block, name: string, incoming: readonly Incoming[]): Value {
    const [[first]] = incoming;
    if (incoming.length === 1) return first;
    const merged = phi(this.blocks.names.fresh(name), first.type, incoming);
    block.instructions.push(merged);
    return local(merged);
  }

  /** Starts the original loop at the beginning, or where the pipeline stopped. Returns its blocks. */
  private enterPlainLoop(): Block[] {
    const { blocks, plainEntry, entries, join, exit } = this;
    const { plan } = blocks;
    const restart = (original: Phi): Phi => {
      const first = plan.carried.get(original.id)?.first;
      const place = original.sources.indexOf(plan.preheader);
      const sources = original.sources.with(place, plainEntry.label);
      if (!first) return { ...original, sources };
      const incoming = entries.map(({ from, resumes }): Incoming => [
        resumes ? blocks.finalValue(local(original), 1) : first,
        from,
      ]);
      const start = this.merge(plainEntry, `${original.id}.start`, incoming);
      return { ...original, sources, operands: original.operands.with(place, start) };
    };
    const loop = this.fn.blocks.filter(({ label }) => plan.labels.has(label));
    for (const block of loop) {
      const isHeader = block.label === blocks.input.header;
      block.instructions = block.instructions.map((each) => (isHeader && isPhi(each) ? restart(each) : each));
      if (block.label !== plan.latch) continue;
      const targets = plan.branch.targets.map((target) => (target === exit.landing ? join.label : target));
      setTerminator(block, { ...plan.branch, targets, metadata: loopMetadataOf(plan.branch) });
    }
    if (plan.counter) {
      const counts = entries.map(({ trips, from }): Incoming => [trips, from]);
      const trips = this.merge(plainEntry, 'plain.trips', counts);
      plainEntry.instructions.push({ ...plan.counter.setup, operands: [trips] });
    }
    this.jumpFrom(plainEntry, blocks.input.header);
    return loop;
  }

  /** The code after the loop reads the results of whichever ran the last iteration. */
  private joinResults(fromPipeline: boolean, fromPlainLoop: boolean): void {
    const { blocks, join, exit } = this;
    const results = exit.liveOuts.map((value): [string, Value] => [
      value.id,
      this.merge(join, `${value.id}.out`, [
        ...(fromPipeline ? [[blocks.finalValue(value), this.last.label] as const] : []),
        ...(fromPlainLoop ? [[value, exit.from] as const] : []),
      ]),
    ]);
    this.jumpFrom(join, exit.landing);
    const [landing] = this.fn.blocks.filter(({ label }) => label === exit.landing);
    replaceUses([landing], new Map(results));
    renameSource(landing, exit.from, join.label);
  }

  /** The count decides the way through the pipeline, so most copies of the loop's compare have no reader. */
  private dropUnreadTests(added: readonly Block[]): void {
    const { plan, prologs, copies } = this.blocks;
    const [test] = plan.branch.operands;
    const landing = this.fn.blocks.filter(({ label }) => label === this.exit.landing);
    const users = usersIn([...added, ...landing].flatMap(({ instructions }) => instructions));
    const isUnread = ({ id, opcode }: Instruction): boolean => opcode === 'icmp' && !users.has(id);
    const unread = new Set(
      [...prologs, ...copies]
        .flatMap(({ clones }) => clones)
        .filter(({ origin }) => test.kind === 'local' && origin.instruction.id === test.id)
        .map(({ instruction }) => instruction)
        .filter(isUnread),
    );
    for (const block of this.pipeline)
      block.instructions = block.instructions.filter((each) => !unread.has(each));
  }
}

export const assembleInOrder = (blocks: InOrderBlocks, exit: Exit, count: TripCount): InOrderAssembly =>
  new Assembler(blocks, exit).assemble(count);
