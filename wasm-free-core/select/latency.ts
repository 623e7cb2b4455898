/** How long one operation waits for another's result: the class's latency, a bypass, or less for a late operand. */
import { accessOf } from '../ir/access';
import type { Instruction } from '../ir/instructions';
import type { Machine, OperandRole } from '../target/machine';
import { renamedOperand } from '../ir/renaming';
import type { MachineOperation } from './cover';
import type { Binding, Match } from './match';

/** One way in which an operation reads a value. */
export interface Read {
  readonly role: OperandRole;
  /** Cycles after issue. */
  readonly late: number;
}

const PLAIN_READ: Read = { role: 'value', late: 0 };

function roleOf(reader: Instruction, index: number, main: Instruction): OperandRole {
  const access = accessOf(main);
  if (!access) return index === 0 && ['br', 'select'].includes(reader.opcode) ? 'condition' : 'value';
  // Whatever else an access holds is its address arithmetic.
  if (reader !== main || index === access.addressOperand) return 'address';
  const { type } = reader.operands[index];
  const isMask = type.kind === 'vector' && type.element.kind === 'int' && type.element.bits === 1;
  return isMask && index > access.addressOperand ? 'condition' : 'value';
}

/** By id, how a group reads each value. A free cast of the group hands on the role of its result. */
export function readsOf(
  main: Instruction,
  group: readonly Instruction[],
  match: Match | undefined,
  isFree: (instruction: Instruction) => boolean,
): Map<string, Read[]> {
  const reads = new Map<string, Read[]>();
  const note = (id: string, added: readonly Read[]): unknown =>
    reads.set(id, [...(reads.get(id) ?? []), ...added]);
  const lateOf = ({ name }: Binding): number => match?.rule.late.get(name) ?? 0;
  for (const reader of group.toReversed())
    for (const [index, operand] of reader.operands.entries()) {
      if (operand.kind !== 'local') continue;
      if (isFree(reader)) {
        if (operand === renamedOperand(reader)) note(operand.id, reads.get(reader.id) ?? []);
        continue;
      }
      const named = match?.bindings.filter((each) => each.reader === reader && each.value === operand) ?? [];
      const late = named.length > 0 ? Math.min(...named.map(lateOf)) : 0;
      note(operand.id, [{ role: roleOf(reader, index, main), late }]);
    }
  return reads;
}

const isAmong = (classes: readonly string[] | undefined, { className }: MachineOperation): boolean =>
  classes === undefined || (className !== undefined && classes.includes(className));

/** The cycles from `producer`'s issue to `consumer`'s, where the consumer knows the result as `valueId`. */
export function latencyBetween(
  { bypasses, classes }: Machine,
  producer: MachineOperation,
  consumer: MachineOperation,
  valueId: string,
): number {
  const { latency } = producer.timing;
  // Where the producer is several instructions, a bypass starts at the last.
  const lastIssue = latency - (classes.get(producer.className ?? '')?.latency ?? latency);
  const latencyOf = ({ role, late }: Read): number => {
    const bypass = bypasses.find(
      ({ from, to, as = role }) => as === role && isAmong(from, producer) && isAmong(to, consumer),
    );
    // Reading late hides cycles, but only a bypass brings two operations into the same one.
    return bypass ? lastIssue + bypass.latency : Math.max(latency - late, Math.min(latency, 1));
  };
  const reads = consumer.reads.get(valueId) ?? [];
  return Math.max(...(reads.length > 0 ? reads : [PLAIN_READ]).map(latencyOf));
}
