/** Takes a load or a store apart into the operands that a template can name. */
import type { MemoryAccess } from '../ir/access';
import type { Instruction } from '../ir/instructions';
import { I32, laneType } from '../ir/types';
import { type Value, intConstant, local } from '../ir/values';
import type { ValueRead } from '../registers/values';
import type { AddressMode } from '../target/assembly';
import type { HeldFlow } from './held-flow';

export interface Operand {
  readonly value: Value;
  readonly reader: Instruction;
  /** Whether it is a splat, of which only the scalar is read. */
  readonly asScalar?: boolean;
  /** What is read in its place. */
  readonly read?: ValueRead;
}

export interface AccessForm {
  readonly mode: AddressMode;
  readonly operands: ReadonlyMap<string, Operand>;
  /** What steps its pointer. */
  readonly step?: Instruction;
  /** The width of one lane in memory. */
  readonly memoryBits: number;
}

/** `own` is the address arithmetic that the access does itself. Absent for an address that no mode describes. */
export function formOf(
  { instruction, address, addressOperand, writes, masked, type }: MemoryAccess,
  own: readonly Instruction[],
  flow: HeldFlow,
): AccessForm | undefined {
  const operands = new Map<string, Operand>();
  const name = (key: string, value: Value, reader = instruction): unknown =>
    operands.set(key, { value, reader });
  if (writes) name('value', instruction.operands[0]);
  if (masked) {
    const [guard, otherwise] = instruction.operands
      .slice(addressOperand + 1)
      .filter((each) => each.type.kind === 'vector');
    name('guard', guard);
    if (otherwise && !['zero', 'undef', 'poison'].includes(otherwise.kind)) name('otherwise', otherwise);
  }
  const lane = laneType(type);
  const memoryBits = 'bits' in lane ? lane.bits : flow.machine.registerBits;
  const source = flow.sourceOf(address);
  const isScattered = address.type.kind === 'vector';
  const sum = source && (own.includes(source) || (isScattered && flow.isFree(source))) ? source : undefined;
  const step = own.find((each) => each !== sum);
  if (step && sum) return undefined;
  name('base', sum?.operands[0] ?? address);
  if (step) {
    name('step', step.operands[1], step);
    name('next', local(step), step);
    const mode = step.operands[1].kind === 'int' ? 'postIncrement' : 'postRegister';
    return { mode, operands, step, memoryBits };
  }
  if (!sum) return { mode: 'register', operands, memoryBits };
  if (sum.opcode !== 'getelementptr' || sum.operands.length !== 2) return undefined;
  const [, added] = sum.operands;
  const scale = sizeOf(sum.elementType);
  if (added.kind === 'int') {
    name('offset', intConstant(I32, added.value * BigInt(scale)), sum);
    return { mode: 'offset', operands, memoryBits };
  }
  if (!Number.isInteger(Math.log2(scale))) return undefined;
  name('index', added, sum);
  name('shift', intConstant(I32, Math.log2(scale)), sum);
  return { mode: 'index', operands, memoryBits };
}

/** Lowered addresses count in bytes, and a gather in its lanes. */
function sizeOf(type: Value['type']): number {
  if (type.kind === 'array') return type.length * sizeOf(type.element);
  return 'bits' in type ? Math.ceil(type.bits / 8) : 0;
}
