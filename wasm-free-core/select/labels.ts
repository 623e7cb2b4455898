import type { Induction } from '../analysis/induction';
import type { Span } from '../diagnostics';
import { accessOf } from '../ir/access';
import type { Instruction } from '../ir/instructions';
import { intrinsicOf } from '../ir/intrinsics';
import { OPCODES } from '../ir/opcodes';
import { printInstruction } from '../ir/printer';
import type { OperationLabel } from '../results';
import type { MachineOperation } from './cover';
import type { Selection } from './select';
import { accessVerb, intrinsicName } from '../naming/spelling';
import { ELIDED } from '../naming/wording';

export function nounOf(instruction: Instruction): string {
  const access = accessOf(instruction);
  if (access) return accessVerb(access);
  const intrinsic = intrinsicOf(instruction);
  if (intrinsic === undefined) return OPCODES[instruction.opcode].noun;
  if (intrinsic === 'get.active.lane.mask') return 'lane mask';
  if (intrinsic.startsWith('vector.reduce.')) return 'reduction';
  if (intrinsic.startsWith('arm.mve.')) return intrinsicName(intrinsic);
  return intrinsic.slice(intrinsic.lastIndexOf('.') + 1).replace(/^[su](min|max)$/, '$1');
}

/** The main place comes first. An access also stands where its address is worked out, if that is in the loop. */
function spansOf(
  { main, instructions }: MachineOperation,
  original: Instruction,
  induction: Induction,
): Span[] {
  const spans = main.span ? [main.span] : [];
  const add = (instruction?: Instruction): void => {
    if (instruction?.span && !spans.includes(instruction.span)) spans.push(instruction.span);
  };
  instructions.forEach(add);
  const address = accessOf(original)?.address;
  if (address && !induction.isInvariant(address)) add(induction.arithmetic.definitionOf(address));
  return spans;
}

/** Operations that read alike only because their operands are elided are numbered: `… + k #1`, `… + k #2`. */
function toldApart(labels: OperationLabel[]): OperationLabel[] {
  const alike = new Map<string, number[]>();
  labels.forEach(({ text }, op) => {
    if (text.includes(ELIDED) && !alike.get(text)?.push(op)) alike.set(text, [op]);
  });
  for (const [text, ops] of alike)
    if (ops.length > 1)
      ops.forEach((op, nth) => (labels[op] = { ...labels[op], text: `${text} #${nth + 1}` }));
  return labels;
}

export function labelOperations({ operations, source, wording, captions }: Selection): OperationLabel[] {
  const { induction } = source;
  const labels = operations.map((operation) => {
    const { main, instructions, className, match } = operation;
    const original = induction.arithmetic.definitions.get(main.id) ?? main;
    const caption = captions.get(main.id);
    return {
      text: caption ?? wording.action(original, match?.covered),
      noun: (caption && /^(step|exit) /.exec(caption)?.[1]) || (match?.rule.noun ?? nounOf(main)),
      className,
      code: instructions.map(printInstruction),
      spans: spansOf(operation, original, induction),
    };
  });
  return toldApart(labels);
}
