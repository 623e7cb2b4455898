import type { LoopFacts } from '../analysis/loop-facts';
import { Declined } from '../diagnostics';
import { accessOf } from '../ir/access';
import type { Instruction } from '../ir/instructions';
import { intrinsicOf } from '../ir/intrinsics';
import { terminatorOf } from '../ir/module';

function obstacleIn(instruction: Instruction): string | undefined {
  switch (instruction.opcode) {
    case 'load':
    case 'store':
      if (instruction.atomic !== undefined)
        return `it has an atomic ${instruction.opcode}, which must not be reordered`;
      return instruction.flags.includes('volatile')
        ? `it has a volatile ${instruction.opcode}, which must not be reordered`
        : undefined;
    case 'alloca':
      return 'it allocates stack memory in every iteration';
    case 'call': {
      const intrinsic = intrinsicOf(instruction);
      if (instruction.callee === undefined)
        return instruction.operands.at(-1)?.kind === 'verbatim'
          ? 'it holds inline assembly'
          : 'it calls a function through a pointer';
      if (intrinsic === undefined)
        return `it calls ${instruction.callee}, and a call cannot overlap with other iterations`;
      const understood =
        instruction.effects === 'none' || accessOf(instruction) || intrinsic.startsWith('loop.decrement');
      return understood
        ? undefined
        : `it calls ${instruction.callee}, whose effect on memory is not modelled`;
    }
    default:
      return undefined;
  }
}

/** Throws unless the loop is one block of instructions that may overlap with other iterations. */
export function requirePipelinable({ loop }: LoopFacts): void {
  for (const instruction of loop.blocks.flatMap((block) => block.instructions)) {
    const obstacle = obstacleIn(instruction);
    if (obstacle) throw new Declined(obstacle, instruction.span);
  }
  const { opcode, span } = terminatorOf(loop.header);
  if (loop.exits.length === 0) throw new Declined('it never ends', span);
  if (loop.exits.length > 1)
    throw new Declined(`it has ${loop.exits.length} exits, and only a loop with one is pipelined`, span);
  if (loop.blocks.length > 1)
    throw new Declined(
      `its body branches: it has ${loop.blocks.length} blocks, and only a loop of one is pipelined`,
      span,
    );
  if (opcode !== 'br') throw new Declined('it ends in a switch', span);
}
