import type { LoopFacts } from '../analysis/loop-facts';
import type { LoopHints } from '../analysis/loop-hints';
import { bodyOf } from '../analysis/loops';
import { Declined } from '../diagnostics';
import { accessOf } from '../ir/access';
import type { Instruction } from '../ir/instructions';
import { intrinsicOf, isCounterCall, isDeclaredOperation } from '../ir/intrinsics';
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
      if (isDeclaredOperation(instruction)) return undefined;
      if (intrinsic === undefined)
        return `it calls ${instruction.callee}, and a call cannot overlap with other iterations`;
      const understood =
        instruction.effects === 'none' || accessOf(instruction) !== undefined || isCounterCall(instruction);
      return understood
        ? undefined
        : `it calls ${instruction.callee}, whose effect on memory is not modelled`;
    }
    default:
      return undefined;
  }
}

/** Throws unless every instruction of the loop may overlap with other iterations. A counter is for `formSuperblock` to judge. */
export function requirePipelinable({ loop }: LoopFacts, { disabled }: LoopHints): void {
  if (disabled)
    throw new Declined('a pragma switches pipelining off for it', terminatorOf(loop.latch).span, 'pragma');
  for (const instruction of bodyOf(loop)) {
    const obstacle = obstacleIn(instruction);
    if (obstacle) throw new Declined(obstacle, instruction.span, 'instruction');
  }
}
