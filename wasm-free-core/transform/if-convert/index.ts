/**
 * If-conversion: flattens the branches inside a loop body, so that every iteration runs the same instructions.
 *
 * Blocks are laid end to end. A phi where branches rejoin becomes a select. Arithmetic simply runs, wanted or not;
 * a load, a store or a division is guarded by the condition of its block. An exit stays a branch.
 */
import { type SimpleLoop, findLoops, simpleLoopAt } from '../../analysis/loops';
import type { Remark } from '../../diagnostics';
import { Builder, branch } from '../../ir/builder';
import { type Cfg, buildCfg } from '../../ir/cfg';
import { followed, isOrdered, isPure, isSpeculatable, removeDeadCode, replaceUses } from '../../ir/edit';
import { type Instruction, type Phi, isPhi, isTerminator } from '../../ir/instructions';
import { type Block, type Func, terminatorOf } from '../../ir/module';
import { Names } from '../../ir/names';
import { OPCODES } from '../../ir/opcodes';
import { type Value, valueKey } from '../../ir/values';
import { simplifyInstructions } from '../canonical/simplify';
import type { IrPass } from '../pass';
import { counted } from '../../wording';
import { Conditions, isAlways } from './conditions';
import { canGuard, guard } from './guard';

const MAX_BLOCKS = 1000;

const runsFreely = (instruction: Instruction): boolean =>
  isPhi(instruction) ||
  isTerminator(instruction) ||
  isSpeculatable(instruction) ||
  (instruction.opcode === 'call' && isPure(instruction));

function obstacleIn(cfg: Cfg, { blocks, latch, header }: SimpleLoop): Remark | undefined {
  if (blocks.length > MAX_BLOCKS)
    return { message: `it has more than ${MAX_BLOCKS} blocks`, span: header.span };
  const seen = new Set<string>();
  for (const block of blocks) {
    if (block !== header && !cfg.predecessors(block.label).every((source) => seen.has(source)))
      return { message: 'its body has a cycle with more than one way in', span: block.span };
    seen.add(block.label);
    const isConditional = !cfg.dominates(block.label, latch.label);
    const fixed = block.instructions.find(
      (each) =>
        each.opcode === 'switch' ||
        (isConditional &&
          !runsFreely(each) &&
          (isOrdered(each) || each.opcode === 'alloca' || !canGuard(each))),
    );
    if (fixed)
      return {
        message: `its ${OPCODES[fixed.opcode].noun} cannot be guarded by a condition`,
        span: fixed.span,
      };
  }
  return undefined;
}

class Flattening {
  readonly stats = { selectsMade: 0, operationsGuarded: 0 };
  /** The new body: one block, and one more after each exit but the last. */
  readonly chain: Block[];
  readonly merged = new Map<string, Value>();
  /** For each block that had an exit, the block that has it now. */
  readonly exitSources = new Map<string, string>();
  private readonly builder: Builder;
  private readonly conditions: Conditions;

  constructor(
    private readonly cfg: Cfg,
    private readonly loop: SimpleLoop,
    names: Names,
  ) {
    this.chain = [{ ...loop.header, instructions: [] }];
    this.builder = new Builder(names, (instruction) => this.add(instruction));
    this.conditions = new Conditions(cfg, loop, this.builder);
    for (const block of loop.blocks) this.flatten(block);
  }

  private get last(): Block {
    return this.chain[this.chain.length - 1];
  }

  private add(...instructions: Instruction[]): void {
    this.last.instructions.push(...instructions);
  }

  private flatten(block: Block): void {
    const { builder, conditions } = this;
    for (const instruction of block.instructions.slice(0, -1)) {
      builder.span = instruction.span ?? builder.span;
      if (isPhi(instruction) && block !== this.loop.header) this.merge(instruction, block);
      else if (runsFreely(instruction) || isAlways(conditions.ofBlock(block.label))) this.add(instruction);
      else {
        this.add(...guard(instruction, conditions.valueOf(conditions.ofBlock(block.label)), builder));
        this.stats.operationsGuarded++;
      }
    }
    this.finish(block);
  }

  /** One input is the default, and each other one is chosen if its edge was taken. */
  private merge({ id, operands, sources, variable }: Phi, block: Block): void {
    const from = this.cfg.immediateDominator(block.label);
    // The last edge usually has the longest condition, so its value needs none.
    const order = this.loop.blocks.map(({ label }) => sources.indexOf(label)).filter((index) => index >= 0);
    const fallback = operands[order[order.length - 1]];
    let value = fallback;
    for (const index of order.filter((each) => valueKey(operands[each]) !== valueKey(fallback)).reverse()) {
      value = this.conditions.choose(
        `${id}.select`,
        this.conditions.ofEdge(sources[index], block.label, from),
        operands[index],
        value,
      );
      this.stats.selectsMade++;
    }
    const { instructions } = this.last;
    const newest = instructions.at(-1);
    if (newest && value.kind === 'local' && newest.id === value.id && newest.opcode === 'select')
      instructions[instructions.length - 1] = { ...newest, variable };
    this.merged.set(id, value);
  }

  private finish(block: Block): void {
    const { loop, conditions, builder } = this;
    const terminator = terminatorOf(block);
    const exit = terminator.targets.find((target) => !loop.labels.has(target));
    builder.span = terminator.span;
    if (exit !== undefined || block === loop.latch) this.exitSources.set(block.label, this.last.label);
    if (block === loop.latch) this.add(terminator);
    if (block === loop.latch || exit === undefined) return;
    const { value, negated } = conditions.ofEdge(block.label, exit);
    const next = builder.names.fresh(`${loop.header.label}.next`);
    this.add({
      ...branch(terminator.id, value, negated ? next : exit, negated ? exit : next),
      span: terminator.span,
    });
    this.chain.push({ label: next, instructions: [], span: block.span });
  }
}

function convert(fn: Func, cfg: Cfg, loop: SimpleLoop): Flattening['stats'] {
  const { chain, merged, exitSources, stats } = new Flattening(cfg, loop, new Names(fn));
  fn.blocks = fn.blocks.flatMap((block) =>
    block === loop.header ? chain : loop.labels.has(block.label) ? [] : block,
  );
  for (const block of fn.blocks)
    block.instructions = block.instructions.map((each) =>
      isPhi(each)
        ? { ...each, sources: each.sources.map((source) => exitSources.get(source) ?? source) }
        : each,
    );
  replaceUses(fn.blocks, followed(merged));
  return stats;
}

export const ifConvert: IrPass = {
  name: 'if-convert',
  run(fn) {
    const stats = { loopsConverted: 0, selectsMade: 0, operationsGuarded: 0 };
    const remarks: Remark[] = [];
    const branchy = findLoops(buildCfg(fn)).filter(
      ({ innermost, blocks, exits }) =>
        innermost &&
        blocks.some(
          (block) =>
            terminatorOf(block).targets.length - exits.filter(({ from }) => from === block).length > 1,
        ),
    );
    for (const { header } of branchy) {
      const cfg = buildCfg(fn);
      const loop = simpleLoopAt(cfg, header.label);
      const obstacle = obstacleIn(cfg, loop);
      if (obstacle) {
        remarks.push({
          ...obstacle,
          message: `The loop at ${header.label} keeps its branches: ${obstacle.message}.`,
        });
        continue;
      }
      const { selectsMade, operationsGuarded } = convert(fn, cfg, loop);
      stats.loopsConverted++;
      stats.selectsMade += selectsMade;
      stats.operationsGuarded += operationsGuarded;
      const parts = [counted(selectsMade, 'select'), counted(operationsGuarded, 'guarded operation')];
      const what = parts.filter((part) => !part.startsWith('0 ')).join(' and ') || 'straight-line code';
      remarks.push({
        message: `The branches of the loop at ${header.label} became ${what}, so every iteration now runs the same instructions.`,
        span: terminatorOf(header).span,
      });
    }
    if (branchy.length === 0) remarks.push({ message: 'No loop has branches that rejoin inside its body.' });
    if (stats.loopsConverted > 0) {
      simplifyInstructions(fn);
      removeDeadCode(fn);
    }
    return { changed: stats.loopsConverted > 0, stats, remarks };
  },
};
