import { isOrdered, isSpeculatable } from '../../ir/edit';
import type { Instruction } from '../../ir/instructions';
import { OPCODES } from '../../ir/opcodes';
import { allocate } from '../../registers/allocate';
import { valuesOf } from '../../registers/values';
import type { Machine } from '../../target/machine';
import { canGuard } from '../../transform/if-convert/guard';
import type { Expander } from '../expander';
import { type ScheduledBody, planExpansion } from '../plan';
import { predicateKernel } from './kernel';

const canSwitchOff = (instruction: Instruction): boolean =>
  isSpeculatable(instruction) ||
  (canGuard(instruction) && !isOrdered(instruction) && instruction.opcode !== 'alloca');

function shortage(body: ScheduledBody, machine: Machine): string | undefined {
  const allocation = allocate(valuesOf(body, machine), body.schedule, machine, 'rotating');
  const still = allocation.files.find(({ file, rotating }) => rotating > 0 && !file.rotating);
  return still ? `the ${still.file.name} registers of ${machine.name} do not rotate` : allocation.shortage;
}

function refusal(body: ScheduledBody, machine: Machine): string | undefined {
  // A graph says nothing of registers or predicates, and its operations have no effects.
  if (body.isGraph) return undefined;
  if (!machine.registers?.some(({ rotating }) => rotating))
    return `${machine.name} has no rotating registers`;
  if (!machine.predication) return `${machine.name} has no predicates to switch a stage off with`;
  const plan = planExpansion(body);
  if (plan.sideExits.length > 0) return 'it has a side exit';
  if (!plan.counter) return 'it has no hardware count to set LC from';
  const fixed = plan.body.find(({ instruction }) => !canSwitchOff(instruction))?.instruction;
  if (!fixed) return shortage(body, machine);
  const kind = isOrdered(fixed) ? 'volatile or atomic ' : '';
  return `its ${kind}${OPCODES[fixed.opcode].noun} cannot be put under a predicate`;
}

export const kernelOnly: Expander = {
  refusal,
  expand: (body) => {
    const { fn, expansion } = predicateKernel(body);
    return { fn, expansion };
  },
  cost: ({ operations }) => ({ operations: operations.length, copies: 0, unroll: 1 }),
};
