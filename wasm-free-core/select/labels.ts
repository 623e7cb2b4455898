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

type Label = Omit<OperationLabel, 'code' | 'text'> & { text: string };

/** Operations that read alike only because their operands are elided are numbered: `… + k #1`, `… + k #2`. */
function tellApart(labels: readonly Label[]): void {
  const alike = new Map<string, Label[]>();
  labels.forEach((label) => {
    if (label.text.includes(ELIDED) && !alike.get(label.text)?.push(label)) alike.set(label.text, [label]);
  });
  alike.forEach((group, text) => {
    if (group.length > 1) group.forEach((label, nth) => (label.text = `${text} #${nth + 1}`));
  });
}

const issuedBy = new WeakMap<Label, readonly Instruction[]>();

/** Few ask for a label's code, so it is printed on demand. One getter serves them all, which keeps labels small. */
const CODE: PropertyDescriptor = {
  enumerable: true,
  configurable: true,
  get(this: Label) {
    return issuedBy.get(this)?.map(printInstruction);
  },
};

function withCode(label: Label, instructions: readonly Instruction[]): Label & OperationLabel {
  issuedBy.set(label, instructions);
  return Object.defineProperty(label, 'code', CODE) as Label & OperationLabel;
}

export function labelOperations({ operations, source, wording, captions }: Selection): OperationLabel[] {
  const { induction } = source;
  const labels = operations.map((operation) => {
    const { main, instructions, className, match } = operation;
    const original = induction.arithmetic.definitions.get(main.id) ?? main;
    const caption = captions.get(main.id);
    const text = caption ?? wording.action(original, match?.covered);
    const noun = (caption && /^(step|exit) /.exec(caption)?.[1]) || (match?.rule.noun ?? nounOf(main));
    return withCode({ text, noun, className, spans: spansOf(operation, original, induction) }, instructions);
  });
  tellApart(labels);
  return labels;
}
