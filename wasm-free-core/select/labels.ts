import { accessOf } from '../ir/access';
import type { Instruction } from '../ir/instructions';
import { intrinsicOf } from '../ir/intrinsics';
import { OPCODES } from '../ir/opcodes';
import { printInstruction } from '../ir/printer';
import { local } from '../ir/values';
import type { OperationLabel } from '../results';
import type { Selection } from './select';
import { accessVerb, intrinsicName } from '../naming/spelling';

export function nounOf(instruction: Instruction): string {
  const access = accessOf(instruction);
  if (access) return accessVerb(access);
  const intrinsic = intrinsicOf(instruction);
  if (intrinsic === 'get.active.lane.mask') return 'lane mask';
  if (intrinsic?.startsWith('vector.reduce.')) return 'reduction';
  if (intrinsic?.startsWith('arm.mve.')) return intrinsicName(intrinsic);
  return (
    intrinsic
      ?.split('.')
      .at(-1)
      ?.replace(/^[su](min|max)$/, '$1') ?? OPCODES[instruction.opcode].noun
  );
}

export function labelOperations({ operations, source, wording, captions }: Selection): OperationLabel[] {
  const { arithmetic } = source.induction;
  return operations.map(({ main, instructions, className, match }) => {
    const original = arithmetic.definitionOf(local(main)) ?? main;
    const address = accessOf(original)?.address;
    const addressSpan =
      address && !source.induction.isInvariant(address) ? arithmetic.definitionOf(address)?.span : undefined;
    const spans = [main.span, ...instructions.map(({ span }) => span), addressSpan].filter(
      (span) => span !== undefined,
    );
    return {
      text: captions.get(main.id) ?? wording.action(original, match?.covered),
      noun: /^(step|exit) /.exec(captions.get(main.id) ?? '')?.[1] ?? match?.rule.noun ?? nounOf(main),
      className,
      code: instructions.map(printInstruction),
      spans: [...new Set(spans)],
    };
  });
}
