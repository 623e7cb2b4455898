/**
 * A machine without predication cannot switch an access off. It points the access somewhere harmless instead, which
 * takes a select. The access keeps its mask, so the stand-in address is never touched when the IR runs.
 */
import { accessOf, isGuarded } from '../ir/access';
import { Builder } from '../ir/builder';
import { definitionsIn } from '../ir/edit';
import type { Instruction } from '../ir/instructions';
import { I1, I32 } from '../ir/types';
import { intConstant, local } from '../ir/values';
import type { BodyRewrite } from './body-rewrite';
import { withAddress } from './strength-reduce';
import type { Wording } from '../naming/wording';

/** Returns the accesses that were given a select. */
export function steerGuardedAccesses(
  { facts, names, absorbedBy, captions }: BodyRewrite,
  wording: Wording,
): Instruction[] {
  const steered: Instruction[] = [];
  for (const block of facts.loop.blocks) {
    const definitions = definitionsIn(block.instructions);
    const output: Instruction[] = [];
    const builder = Builder.appendingTo(names, output);
    for (const instruction of block.instructions) {
      const access = accessOf(instruction);
      const mask =
        access &&
        instruction.operands.slice(access.addressOperand + 1).find(({ type }) => type.kind === 'vector');
      if (!access || !mask || !isGuarded(access) || access.address.type.kind !== 'pointer') {
        output.push(instruction);
        continue;
      }
      builder.span = instruction.span;
      const { address } = access;
      const sum =
        address.kind === 'local' && absorbedBy.get(address.id) === instruction.id
          ? definitions.get(address.id)
          : undefined;
      // Where the access adds an offset itself, it is the base that is replaced.
      const base = sum?.operands[0] ?? address;
      const condition = builder.emit('guard', {
        opcode: 'extractelement',
        type: I1,
        operands: [mask, intConstant(I32, 0)],
      });
      const safe = builder.emit('safe', {
        opcode: 'select',
        type: base.type,
        operands: [condition, base, { kind: 'zero', type: base.type }],
      });
      const original = facts.induction.arithmetic.definitionOf(local(instruction));
      if (safe.kind === 'local') captions.set(safe.id, `guard ${wording.action(original ?? instruction)}`);
      const target = sum ? builder.emit('safe.at', { ...sum, operands: sum.operands.with(0, safe) }) : safe;
      if (sum && target.kind === 'local') absorbedBy.set(target.id, instruction.id);
      output.push(withAddress(access, target));
      steered.push(original ?? instruction);
    }
    block.instructions = output;
  }
  return steered;
}
