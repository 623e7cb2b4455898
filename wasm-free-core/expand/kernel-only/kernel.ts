/**
 * Kernel-only code, after Rau, Schlansker and Tirumalai, "Code generation schema for modulo scheduled loops" (1992).
 *
 * The kernel runs n + S - 1 times. In pass k, stage s works on iteration k - s, and its predicate is on exactly if
 * that iteration exists. The machine would skip every operation of a stage that is off. IR has no predicates, so we
 * guard those that could be noticed, and let the others compute a result that no stage which is on ever reads.
 */
import { Builder, branch } from '../../ir/builder';
import { isSpeculatable, mapOperands, renameSource, replaceUses, retarget } from '../../ir/edit';
import type { Instruction } from '../../ir/instructions';
import { type Block, copyFunction } from '../../ir/module';
import { Names } from '../../ir/names';
import { type Value, local } from '../../ir/values';
import { guard } from '../../transform/if-convert/guard';
import type { Expanded } from '../expander';
import { type PlannedInstruction, type ScheduledBody, planExpansion } from '../plan';
import { Counters } from './counters';
import { Rotation } from './rotation';

export interface PredicatedKernel extends Expanded {
  readonly preheader: Block;
  readonly kernel: Block;
  /** By id, the instruction of the loop that each instruction of the kernel serves. */
  readonly origins: ReadonlyMap<string, PlannedInstruction>;
}

function underPredicate(instruction: Instruction, predicate: Value, code: Builder): Instruction[] {
  if (instruction.opcode !== 'call' || instruction.effects !== 'none')
    return isSpeculatable(instruction) ? [instruction] : guard(instruction, predicate, code);
  // A promise such as `noundef` does not hold for an iteration that does not exist.
  return [{ ...instruction, spelling: undefined, metadata: undefined }];
}

export function predicateKernel(body: ScheduledBody): PredicatedKernel {
  const plan = planExpansion(body);
  const { counter, exit, stages, span } = plan;
  if (!counter || !exit) throw new Error('kernel-only code needs a hardware count');
  const fn = copyFunction(body.fn);
  const [preheader, landing] = [plan.preheader, exit.landing].flatMap((label) =>
    fn.blocks.filter((block) => block.label === label),
  );
  const names = new Names(fn);
  const label = names.fresh('kernel');
  const counters = new Counters(counter.trips, stages, names);
  const rotation = new Rotation(plan, names);

  const instructions: Instruction[] = [];
  const code = Builder.appendingTo(names, instructions);
  const origins = new Map<string, PlannedInstruction>();
  for (const planned of plan.body) {
    const { instruction, stage } = planned;
    const from = instructions.length;
    const bound = mapOperands(instruction, (operand) => rotation.read(operand, stage));
    instructions.push(...underPredicate(bound, counters.predicates[stage], code));
    rotation.write(local(instruction), counters.predicates, code);
    for (const { id } of instructions.slice(from)) origins.set(id, planned);
  }

  // The last pass is the last stage of the last iteration.
  replaceUses([landing], new Map(exit.liveOuts.map((value) => [value.id, rotation.read(value, stages - 1)])));
  renameSource(landing, plan.latch, label);

  preheader.instructions = preheader.instructions.filter(({ id }) => id !== counter.setup.id);
  retarget(preheader, body.header, label);
  const start = counters.start(Builder.beforeTerminator(names, preheader));
  const { again, phis } = counters.endPass(code, start, preheader.label, label);
  const loopId = plan.branch.metadata?.['llvm.loop'];
  const kernel: Block = {
    label,
    span,
    instructions: [
      ...phis,
      ...rotation.phis(preheader.label, label),
      ...instructions,
      {
        ...branch(plan.branch.id, again, label, landing.label),
        ...(loopId !== undefined && { metadata: { 'llvm.loop': loopId } }),
      },
    ],
  };
  fn.blocks = fn.blocks.flatMap((block) =>
    block.label === body.header ? kernel : plan.labels.has(block.label) ? [] : block,
  );
  return {
    fn,
    preheader,
    kernel,
    origins,
    expansion: {
      style: 'kernel-only',
      prologs: [],
      kernel: label,
      epilogs: [],
      moves: [],
      sideExits: [],
      drainPasses: stages - 1,
    },
  };
}
