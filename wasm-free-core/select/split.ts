/** Splits `fmuladd`, which a target's rules may fuse again. The parts keep the span, and the last keeps the id. */
import { Builder } from '../ir/builder';
import type { Instruction } from '../ir/instructions';
import { intrinsicOf } from '../ir/intrinsics';
import type { Block } from '../ir/module';
import type { Names } from '../ir/names';

/** `fmuladd` may or may not be fused. We always round twice, so that the target never changes a result. */
function splitMultiplyAdd(call: Instruction, builder: Builder): Instruction {
  const { id, type, span, variable, operands } = call;
  const flags = call.flags.filter((flag) => !flag.endsWith('tail'));
  const product = builder.emit('mul', { opcode: 'fmul', type, flags, span, operands: operands.slice(0, 2) });
  return { id, opcode: 'fadd', type, flags, span, variable, operands: [product, operands[2]] };
}

/** Returns how many instructions it split. */
export function splitInstructions(body: Block, names: Names): number {
  const instructions: Instruction[] = [];
  const builder = Builder.appendingTo(names, instructions);
  for (const instruction of body.instructions)
    instructions.push(
      intrinsicOf(instruction) === 'fmuladd' ? splitMultiplyAdd(instruction, builder) : instruction,
    );
  const added = instructions.length - body.instructions.length;
  body.instructions = instructions;
  return added;
}
