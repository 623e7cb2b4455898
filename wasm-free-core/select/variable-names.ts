import type { LoopFacts } from '../analysis/loop-facts';
import { instructionsOf } from '../ir/edit';
import { type Instruction, incomingValue, isPhi } from '../ir/instructions';
import { phisOf } from '../ir/module';
import { isLocal, local } from '../ir/values';

/** Names that a compiler made up, as opposed to ones that it took from the source. */
const MADE_UP = /^(v\d+|tmp\d*|indvars?|lsr|iv|vec|store_forwarded|)$/;

/** clang adds suffixes to a variable's name as it goes: `sum.020`, `in.addr.07`. */
const stemOf = (id: string): string => id.split('.')[0];

/** What to call the parameters, the phis and the other values that a source variable holds, by id. */
export function variableNames({ fn, induction, loop }: LoopFacts): Map<string, string> {
  const names = new Map<string, string>();
  for (const [index, { id, variable }] of fn.parameters.entries())
    names.set(id, variable ?? (MADE_UP.test(stemOf(id)) ? `arg${index}` : stemOf(id)));

  const carried = new Set(phisOf(loop.header).map(({ variable }) => variable));
  const unnamed: Instruction[] = [];
  for (const instruction of [...loop.header.instructions, ...instructionsOf(fn)]) {
    const { id, variable, opcode } = instruction;
    const isVariable = isPhi(instruction) || opcode === 'alloca';
    // The next value of a variable has the same name as the last, so only one of them can go by it.
    const isUpdate = !isVariable && carried.has(variable);
    if (variable !== undefined && !isUpdate) names.set(id, variable);
    else if (isVariable && MADE_UP.test(stemOf(id))) unnamed.push(instruction);
    else if (isVariable) names.set(id, stemOf(id));
  }

  const isSum = (phi: Instruction): boolean => {
    const next =
      isPhi(phi) && phi.sources.includes(loop.latch.label)
        ? induction.arithmetic.definitionOf(incomingValue(phi, loop.latch.label))
        : undefined;
    return (
      (next?.opcode === 'add' || next?.opcode === 'fadd') &&
      next.operands.some((operand) => isLocal(operand, phi.id))
    );
  };
  const taken = new Set(names.values());
  for (const instruction of new Set(unnamed)) {
    const value = local(instruction);
    const counts = induction.isInvariant(value) || induction.affine(value) !== undefined;
    const choices =
      value.type.kind === 'pointer'
        ? ['p', 'q']
        : counts
          ? ['i', 'j', 'k']
          : [isSum(instruction) ? 'sum' : 'prev'];
    let name = choices.find((choice) => !taken.has(choice));
    for (let number = taken.size > 50 ? taken.size : 2; name === undefined; number++)
      if (!taken.has(`${choices[0]}${number}`)) name = `${choices[0]}${number}`;
    taken.add(name);
    names.set(instruction.id, name);
  }
  return names;
}
