/** What a reader should know about a cover: what was fused, and where the model only approximates. */
import type { Remark } from '../diagnostics';
import type { Instruction } from '../ir/instructions';
import type { PassContext } from '../transform/pass';
import { counted } from '../wording';
import { declaredClass, isUnknownIntrinsic } from './classes';
import type { MachineOperation } from './cover';

function isVectorWork({ main }: MachineOperation): boolean {
  const isWide = ({ type }: Pick<Instruction, 'type'>): boolean => type.kind === 'vector' && type.lanes > 1;
  return [main, ...main.operands].some(isWide);
}

function remarkOn(operation: MachineOperation, { machine, module }: PassContext): string | undefined {
  const { main, className, timing, match } = operation;
  const callee = main.opcode === 'call' ? main.callee : undefined;
  const declared = declaredClass(main, module.metadata);
  if (declared !== undefined)
    return declared === className
      ? undefined
      : `${callee} is declared to be of class ${declared}, which ${machine.name} lacks, so it is timed as ${className}.`;
  if (timing.emulation !== undefined)
    return `${machine.name} has no one instruction for an operation of class ${className}. It takes ${timing.emulation}, modelled as one operation of ${counted(timing.latency, 'cycle')} that blocks the units which it needs.`;
  if (!match && isUnknownIntrinsic(main))
    return `${machine.name} has no rule for ${callee}, so it is timed as ${className}.`;
  return undefined;
}

/** Each thing is said once, at the first operation that it is true of. */
export function coverRemarks(
  operations: readonly MachineOperation[],
  guarded: readonly Instruction[],
  context: PassContext,
): Remark[] {
  const { name } = context.machine;
  const remarks = new Map<string, Remark>();
  const say = (message: string | undefined, about: Instruction | undefined): void => {
    if (message && about && !remarks.has(message)) remarks.set(message, { message, span: about.span });
  };
  const fused = operations.filter(({ match }) => match && match.covered.length > 1);
  const nouns = new Set(fused.map(({ match, className }) => match?.rule.noun ?? className));
  say(
    `Fused ${counted(fused.length, 'group')} that ${name} issues as one instruction: ${[...nouns].join(', ')}.`,
    fused.at(0)?.main,
  );
  say(`${name} has no predication, so each guarded access takes a select as well.`, guarded.at(0));
  say(
    `${name} has no vector unit, so a vector instruction is timed like one of its elements.`,
    operations.find(isVectorWork)?.main,
  );
  for (const operation of operations) say(remarkOn(operation, context), operation.main);
  return [...remarks.values()];
}
