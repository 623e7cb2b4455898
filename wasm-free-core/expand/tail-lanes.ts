/**
 * What `letp` would do to the lanes that are off. It masks every vector instruction of the loop, whether or not that
 * had a mask, and a masked instruction leaves those lanes of its result unwritten.
 */
import { accessOf } from '../ir/access';
import { definitionsIn, usersIn } from '../ir/edit';
import { type Instruction, isPhi } from '../ir/instructions';
import { intrinsicOf } from '../ir/intrinsics';
import { type Type, laneType } from '../ir/types';
import { type Value, isLocal } from '../ir/values';

export const isVctp = (instruction: Instruction): boolean =>
  /^arm\.mve\.vctp\d+$/.test(intrinsicOf(instruction) ?? '') && instruction.operands.length === 1;

/** If-conversion guards a scalar access with a vector of one lane. */
const isVector = (type: Type): boolean => type.kind === 'vector' && type.lanes > 1;

export const touchesVectors = ({ type, operands }: Instruction): boolean =>
  isVector(type) || operands.some((operand) => isVector(operand.type));

const isZero = (value: Value): boolean =>
  value.kind === 'zero' ||
  (value.kind === 'int' && value.value === 0n) ||
  (value.kind === 'aggregate' && value.elements.every(isZero));

const isMask = ({ type }: Pick<Value, 'type'>): boolean => {
  const lane = laneType(type);
  return lane.kind === 'int' && lane.bits === 1;
};

/** The reductions to which a lane of zeros makes no difference. */
const IGNORES_ZEROS = /^vector\.reduce\.(add|or|xor|umax)$/;
/** By the width of a lane. */
const NEVER_WINS = new Map<string, (bits: bigint) => bigint>([
  ['vector.reduce.smax', (bits) => -(1n << (bits - 1n))],
  ['vector.reduce.smin', (bits) => (1n << (bits - 1n)) - 1n],
  ['vector.reduce.umin', () => -1n],
]);
const MIXES_LANES = /^(vector\.|experimental\.|arm\.|masked\.(expand|compress))/;
/** What a reduction such as `vmlava` does on its way, without a register for the wide values. */
const PART_OF_REDUCTION = ['sext', 'zext', 'mul', 'select'];

export class TailLanes {
  private readonly definitions: ReadonlyMap<string, Instruction>;
  private readonly users: ReadonlyMap<string, readonly Instruction[]>;
  /** The values that are 0, or false, in the lanes that the vctp switches off. */
  private readonly zeroed = new Set<string>();
  private readonly onlyReduced = new Set<string>();

  /** `body` is the loop's instructions in order. */
  constructor(body: readonly Instruction[]) {
    this.definitions = definitionsIn(body);
    this.users = usersIn(body);
    for (const each of body) if (this.yieldsZeros(each)) this.zeroed.add(each.id);
    for (const { id, opcode } of body.toReversed()) {
      const reduced = this.users
        .get(id)
        ?.every((user) => this.onlyReduced.has(user.id) || intrinsicOf(user) === 'vector.reduce.add');
      if (reduced && PART_OF_REDUCTION.includes(opcode)) this.onlyReduced.add(id);
    }
  }

  /** Whether it is under the vctp, alone or combined with other conditions. */
  isPredicated(instruction: Instruction): boolean {
    const access = accessOf(instruction);
    const mask = access?.masked
      ? instruction.operands.find((operand, index) => index > access.addressOperand && isMask(operand))
      : instruction.opcode === 'select'
        ? instruction.operands[0]
        : undefined;
    return mask !== undefined && this.isZeroed(mask);
  }

  /** Whether it needs the vctp's mask as a value: negated, say, or kept for the next iteration. */
  needsMask(instruction: Instruction): boolean {
    const readsMask = instruction.operands.some((operand) => isMask(operand) && this.isZeroed(operand));
    const narrowsMask = isMask(instruction) && this.zeroed.has(instruction.id);
    return readsMask && !narrowsMask && !this.isPredicated(instruction);
  }

  /** Whether a lane that is off could reach a scalar or a lane that is on. */
  leaks(instruction: Instruction): boolean {
    const { opcode, operands, type } = instruction;
    const intrinsic = intrinsicOf(instruction) ?? '';
    if (!operands.some((operand) => isVector(operand.type))) return false;
    if (this.reducesOnlyActive(instruction)) return false;
    if (IGNORES_ZEROS.test(intrinsic)) return !this.isZeroed(operands[0]);
    if (opcode === 'shufflevector') return this.movesLanesDown(instruction);
    // Lane 0 is on in every iteration.
    if (opcode === 'extractelement') return !isZero(operands[1]);
    if (opcode === 'bitcast') return !isVector(type);
    return opcode === 'call' && (!intrinsic || MIXES_LANES.test(intrinsic));
  }

  /** Whether its lanes line up with those of the mask, in one register. */
  fits({ id, type }: Instruction, lanes: number, registerBits: number): boolean {
    if (type.kind !== 'vector' || !isVector(type)) return true;
    const bits = 'bits' in type.element ? type.element.bits : 0;
    return type.lanes === lanes && (lanes * bits <= registerBits || this.onlyReduced.has(id));
  }

  /** Whether it is an accumulator whose lanes keep their last value while they are off. */
  keepsOldLanes(instruction: Instruction): boolean {
    const { id, opcode, operands } = instruction;
    const isOwnPast = (value: Value): boolean => {
      const source = this.definitionOf(value);
      return source !== undefined && isPhi(source) && source.operands.some((each) => isLocal(each, id));
    };
    if (opcode === 'select') return this.isPredicated(instruction) && isOwnPast(operands[2]);
    return (
      ['add', 'or', 'xor'].includes(opcode) &&
      operands.some(isOwnPast) &&
      operands.some((operand) => this.isZeroed(operand))
    );
  }

  /** A maximum or minimum whose inactive lanes hold the value that never wins is a predicated `vmaxv` or `vminv`. */
  private reducesOnlyActive(instruction: Instruction): boolean {
    const terms = this.definitionOf(instruction.operands[0]);
    const filler = terms?.opcode === 'select' && this.isPredicated(terms) ? terms.operands[2] : undefined;
    const loser = NEVER_WINS.get(intrinsicOf(instruction) ?? '');
    if (filler?.kind !== 'aggregate' || !loser) return false;
    return filler.elements.every(
      (lane) => lane.kind === 'int' && lane.value === loser(BigInt(lane.type.bits)),
    );
  }

  /** Lanes go off from the top, and only in the last iteration, so a vector from an earlier one is whole. */
  private movesLanesDown({ operands: [first, second, picks] }: Instruction): boolean {
    if (picks.kind !== 'aggregate' || first.type.kind !== 'vector') return false;
    const { lanes } = first.type;
    return picks.elements.some((pick, lane) => {
      if (pick.kind !== 'int') return false;
      const source = this.definitionOf(pick.value < lanes ? first : second);
      return source !== undefined && !isPhi(source) && Number(pick.value) % lanes > lane;
    });
  }

  private definitionOf(value: Value): Instruction | undefined {
    return value.kind === 'local' ? this.definitions.get(value.id) : undefined;
  }

  private isZeroed(value: Value): boolean {
    return value.kind === 'local' && this.zeroed.has(value.id);
  }

  private yieldsZeros(instruction: Instruction): boolean {
    const { opcode, operands } = instruction;
    const vanishes = (value: Value): boolean => isZero(value) || this.isZeroed(value);
    if (isVctp(instruction)) return true;
    if (!isVector(instruction.type)) return false;
    if (accessOf(instruction)) return this.isPredicated(instruction) && isZero(operands[operands.length - 1]);
    if (opcode === 'select') return vanishes(operands[2]) && operands.slice(0, 2).some(vanishes);
    if (['and', 'mul', 'sext', 'zext', 'trunc'].includes(opcode)) return operands.some(vanishes);
    return ['add', 'sub', 'or', 'xor'].includes(opcode) && operands.every(vanishes);
  }
}
