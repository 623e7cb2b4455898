/** Which of the target's classes an instruction belongs to. */
import { accessOf } from '../ir/access';
import type { Instruction } from '../ir/instructions';
import { intrinsicOf } from '../ir/intrinsics';
import type { Module } from '../ir/module';
import type { Opcode } from '../ir/opcodes';
import { laneType } from '../ir/types';
import type { Value } from '../ir/values';
import type { Machine } from '../target/machine';

// prettier-ignore
const BY_OPCODE: Partial<Record<Opcode, string>> = {
  mul: 'mul', udiv: 'div', sdiv: 'div', urem: 'div', srem: 'div', shl: 'shift', lshr: 'shift', ashr: 'shift',
  fadd: 'fadd', fsub: 'fadd', fneg: 'fadd', fmul: 'fmul', fdiv: 'fdiv', frem: 'fdiv', icmp: 'compare', fcmp: 'fcompare',
  select: 'select', fptrunc: 'convert', fpext: 'convert', fptoui: 'convert', fptosi: 'convert', uitofp: 'convert',
  sitofp: 'convert', br: 'branch',
};

const BY_INTRINSIC: readonly (readonly [RegExp, string])[] = [
  [/^sqrt$/, 'fsqrt'],
  [/^fma$/, 'fmul'],
  [/^(fabs|copysign|(min|max)(num|imum|imumnum))$/, 'fadd'],
  [/^(floor|ceil|trunc|rint|nearbyint|round|roundeven)$/, 'convert'],
  [/^(abs|[su](min|max)|[su](add|sub)\.(sat|with\.overflow)|[su]cmp|loop\.decrement\.reg)$/, 'alu'],
  [/^(fsh[lr]|bswap|bitreverse|ct(pop|lz|tz))$/, 'shift'],
  [/^[su]mul\.with\.overflow$/, 'mul'],
];

/** Where to look when a machine does not define a class. Every chain ends at `alu`. */
// prettier-ignore
const FALLBACKS = new Map(Object.entries({
  fsqrt: 'fdiv', fdiv: 'div', div: 'mul', fmul: 'mul', fcompare: 'fadd', convert: 'fadd', intrinsic: 'mul',
}));

/**
 * The class that a pure call names with `!loopstage.class !{!"mul"}`, as a vendor intrinsic does. A tuple that is
 * written apart, as `!7`, is looked up in `tuples`.
 */
export function declaredClass(instruction: Instruction, tuples?: Module['metadata']): string | undefined {
  const tuple = instruction.metadata?.['loopstage.class'];
  if (tuple === undefined || instruction.opcode !== 'call' || instruction.effects !== 'none')
    return undefined;
  return /"(.*)"/.exec(tuples?.get(tuple)?.[0] ?? tuple)?.[1] ?? 'intrinsic';
}

export function isUnknownIntrinsic(instruction: Instruction): boolean {
  const intrinsic = accessOf(instruction) ? undefined : intrinsicOf(instruction);
  return intrinsic !== undefined && !BY_INTRINSIC.some(([pattern]) => pattern.test(intrinsic));
}

/** The class of an instruction that no rule of the machine matches. */
export function classWanted(instruction: Instruction): string {
  const access = accessOf(instruction);
  if (access) return access.writes ? 'store' : 'load';
  const intrinsic = intrinsicOf(instruction);
  if (intrinsic === undefined) return BY_OPCODE[instruction.opcode] ?? 'alu';
  const known = BY_INTRINSIC.find(([pattern]) => pattern.test(intrinsic));
  return known?.[1] ?? (laneType(instruction.type).kind === 'float' ? 'fmul' : 'intrinsic');
}

/** The nearest class that the machine has. */
export function classAvailable({ classes }: Machine, wanted: string): string | undefined {
  let name = wanted;
  while (!classes.has(name) && name !== 'alu') name = FALLBACKS.get(name) ?? 'alu';
  return classes.has(name) ? name : undefined;
}

const FREE: readonly Opcode[] = [
  'trunc',
  'bitcast',
  'addrspacecast',
  'ptrtoint',
  'inttoptr',
  'freeze',
  'extractvalue',
];

/** A scalar going into or out of a vector of one lane, as it does around a guarded access. */
function isLaneMove({ opcode, operands: [vector] }: Instruction): boolean {
  return (
    (opcode === 'insertelement' || opcode === 'extractelement') &&
    vector.type.kind === 'vector' &&
    vector.type.lanes === 1
  );
}

/** The operand whose bits a free instruction passes on. */
export const renamedOperand = ({ opcode, operands }: Instruction): Value =>
  operands[opcode === 'insertelement' ? 1 : 0];

/** These only rename bits that a register already holds. */
export const isRenaming = (instruction: Instruction): boolean =>
  FREE.includes(instruction.opcode) || isLaneMove(instruction);
