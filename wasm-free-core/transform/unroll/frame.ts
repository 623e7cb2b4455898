/**
 * Puts the unrolled loop in the original's place. With a count in the latch, that is
 *
 *   preheader ─► unrolled loop ─► done ─► remainder loop ─► exit
 *
 * with a way round either loop where it may have nothing to do. Without a count, every copy keeps every exit.
 */
import { type LoopHints, REMAINDER_HINT, tripsHint } from '../../analysis/loop-hints';
import { Builder, branch, phi } from '../../ir/builder';
import { retarget, setTerminator } from '../../ir/edit';
import { incomingValue } from '../../ir/instructions';
import { type Block, phisOf, terminatorOf } from '../../ir/module';
import { type Value, intConstant, local } from '../../ir/values';
import { type Plan, UnrolledBody, passage } from './body';
import { Copy } from './copies';
import { type Division, divideCount, dividedHints } from './count';

function branchOn(block: Block, condition: Value, ifTrue: string, ifFalse: string): void {
  const { id, span, metadata = {} } = terminatorOf(block);
  // Branch weights were for another test.
  const kept = Object.fromEntries(Object.entries(metadata).filter(([kind]) => kind !== 'prof'));
  setTerminator(block, { ...branch(id, condition, ifTrue, ifFalse), span, metadata: kept });
}

function addHint(block: Block, hint: Readonly<Record<string, string>>): void {
  const old = terminatorOf(block);
  setTerminator(block, { ...old, metadata: { ...old.metadata, ...hint } });
}

/** One count serves all the copies. Their own tests are then dead. */
function countDown(
  { names }: Plan,
  body: UnrolledBody,
  { groups, type }: Division,
  entry: Block,
  done: Block,
): void {
  const [header] = body.blocks;
  const inside = Builder.beforeTerminator(names, body.latch);
  const span = (inside.span = terminatorOf(body.latch).span);
  const id = names.fresh('groups.left');
  const next = inside.binary(`${id}.next`, 'add', local({ id, type }), intConstant(type, -1));
  const incoming = [
    [groups, entry.label],
    [next, body.latch.label],
  ] as const;
  header.instructions.unshift({ ...phi(id, type, incoming), span, variable: 'trips' });
  branchOn(body.latch, inside.compare('more', 'ne', next, intConstant(type, 0)), header.label, done.label);
}

/** The original loop once more, with its own test. `starts` has, for each block that leads to it, its phis' values. */
function remainderLoop(
  { facts, names, exits }: Plan,
  starts: ReadonlyMap<Block, ReadonlyMap<string, Value>>,
): Block[] {
  const { loop } = facts;
  const rename = (id: string): string => names.fresh(`${id}.rest`);
  const phis = phisOf(loop.header).map((model) => ({
    model,
    own: local({ ...model, id: rename(model.id) }),
  }));
  const copy = new Copy(
    facts,
    rename,
    rename(loop.header.label),
    new Map(phis.map(({ model, own }) => [model.id, own])),
  );
  const blocks = copy.blocks();
  const latch = blocks[blocks.length - 1];
  const carried = phis.map(({ model, own }) => ({
    ...model,
    ...phi(own.id, own.type, [
      ...[...starts].map(
        ([{ label }, values]) => [values.get(model.id) ?? incomingValue(model, label), label] as const,
      ),
      [copy.next(model), latch.label],
    ]),
  }));
  blocks[0].instructions = [...carried, ...blocks[0].instructions];
  for (const block of blocks) setTerminator(block, { ...terminatorOf(block), metadata: undefined });
  addHint(latch, REMAINDER_HINT);
  exits.assignAll(copy);
  for (const { from } of loop.exits) exits.addLeaver(from, copy.label(from.label));
  return blocks;
}

interface Frame {
  readonly body: UnrolledBody;
  readonly before: readonly Block[];
  readonly after: readonly Block[];
  /** The header of the remainder loop. */
  readonly remainder?: string;
}

function countedFrame(plan: Plan, division: Division): Frame {
  const { facts, names, exits } = plan;
  const { preheader, header, latch } = facts.loop;
  const { anyGroup, anyLeft } = division;
  const [exit] = terminatorOf(latch).targets.filter((target) => target !== header.label);
  // A constant count is never less than one group.
  const isKnown = facts.tripCount?.exact !== undefined;
  const entry = isKnown ? preheader : passage(names, `${header.label}.unrolled`, header.label);
  const body = new UnrolledBody(plan, entry.label);
  const done = passage(names, `${header.label}.done`, exit);
  countDown(plan, body, division, entry, done);
  const starts = new Map([[done, body.finishIn(done)]]);
  if (isKnown && anyLeft.kind === 'int' && anyLeft.value === 0n) {
    exits.addLeaver(latch, done.label);
    return { body, before: [], after: [done] };
  }
  if (!isKnown) starts.set(preheader, new Map());
  const rest = remainderLoop(plan, starts);
  const remainder = rest[0].label;
  if (isKnown) retarget(done, exit, remainder);
  else {
    branchOn(preheader, anyGroup, entry.label, remainder);
    branchOn(done, anyLeft, remainder, exit);
    exits.addLeaver(latch, done.label);
  }
  return { body, before: isKnown ? [] : [entry], after: [done, ...rest], remainder };
}

/** Returns the header of the remainder loop, if there is one. The loops are no longer in simple form. */
export function unrollLoop(plan: Plan, hints: LoopHints): string | undefined {
  const { facts, names, exits, factor } = plan;
  const { fn, loop, tripCount } = facts;
  const builder = Builder.beforeTerminator(names, loop.preheader);
  builder.span = terminatorOf(loop.latch).span;
  const { body, before, after, remainder }: Frame = tripCount
    ? countedFrame(plan, divideCount(builder, tripCount, factor))
    : { body: new UnrolledBody(plan, loop.preheader.label), before: [], after: [] };
  const divided = dividedHints(hints, tripCount, factor);
  if (divided.leastTrips ?? divided.mostTrips) addHint(body.latch, tripsHint(divided));
  const added = [...before, ...body.blocks, ...body.landings, ...after];
  fn.blocks = fn.blocks.flatMap((block) =>
    block === loop.header ? added : loop.labels.has(block.label) ? [] : block,
  );
  exits.reconnect(names);
  return remainder;
}
