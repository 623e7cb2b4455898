/** What the head of a pattern can tell of an instruction. A loop has few shapes, so each meets each pattern once. */
import { accessOf, isGuarded } from '../ir/access';
import type { Instruction } from '../ir/instructions';
import { intrinsicOf } from '../ir/intrinsics';
import { OPCODES } from '../ir/opcodes';
import { type Type, laneType, typeText } from '../ir/types';
import { type Value, local } from '../ir/values';
import { isInterleaving, isScattered, splatted } from '../ir/vectors';
import type { OperationPattern, TypeTest } from '../target/machine';
import { VECTOR_NAMES } from '../target/pattern';
import type { Dataflow } from './dataflow';

/** The names that a pattern can know an instruction by. */
function namesOf(instruction: Instruction, flow: Dataflow): string[] {
  const access = accessOf(instruction);
  if (access) {
    const name = access.writes ? 'store' : 'load';
    const variants = flow.isVector(instruction)
      ? [
          isScattered(instruction) ? (access.writes ? 'scatter' : 'gather') : access.masked && 'masked',
          flow.extensions.ofLoads.get(instruction.id),
        ]
      : [flow.extensions.ofLoads.get(instruction.id), isGuarded(access) && 'guarded'];
    const names = [name];
    variants.forEach((variant) => variant && names.push(`${name}.${variant}`));
    return names;
  }
  const { opcode } = instruction;
  if ('predicate' in instruction) return [opcode, `${opcode}.${instruction.predicate}`];
  // Addresses have been lowered, so this one adds a number of bytes.
  if (opcode === 'getelementptr') return [opcode, 'add'];
  if (opcode === 'shufflevector' && flow.isVector(instruction)) {
    if (splatted(local(instruction), flow.definitions)) return [opcode, `${opcode}.splat`];
    if (isInterleaving(instruction, flow.definitions, flow.usersOf(instruction)))
      return [opcode, `${opcode}.interleave`];
  }
  const intrinsic = intrinsicOf(instruction);
  if (intrinsic === undefined) return [opcode];
  // A mask does not change what an instruction costs.
  return [...new Set([intrinsic, intrinsic.replace(/\.predicated$/, '')])].map((name) => `llvm.${name}`);
}

/** Whether its opcode alone gives the names and the number of operands of a scalar instruction. */
const isKnownByOpcode = ({ id, opcode }: Instruction, flow: Dataflow): boolean =>
  opcode === 'load'
    ? !flow.extensions.ofLoads.has(id)
    : opcode === 'store' || OPCODES[opcode].form === 'binary';

/** A pattern without a type means scalars, unless its name can only mean vectors. */
const needsNoType = (name: string): boolean =>
  VECTOR_NAMES.includes(name) ||
  /^(shufflevector|(insert|extract)element|llvm\.(vector|get\.active|arm\.mve)\..*)$/.test(name);

const isCommutative = (instruction: Instruction): boolean =>
  instruction.opcode === 'getelementptr' ||
  (OPCODES[instruction.opcode].commutative ?? /^[su](min|max)$/.test(intrinsicOf(instruction) ?? ''));

/** A compare and a store are known by the type that they read. */
const typedValue = (instruction: Instruction): Value =>
  instruction.opcode === 'icmp' || instruction.opcode === 'fcmp' || accessOf(instruction)?.writes
    ? instruction.operands[0]
    : local(instruction);

export function hasType(type: Type, { kind, min, max, vector = false }: TypeTest): boolean {
  const lane = laneType(type);
  return vector === (type.kind === 'vector') && lane.kind === kind && lane.bits >= min && lane.bits <= max;
}

export class Shape {
  private readonly answers = new Map<OperationPattern, boolean>();

  constructor(
    /** Shapes are numbered from 0. */
    readonly index: number,
    private readonly names: readonly string[],
    private readonly type: Type,
    private readonly isVector: boolean,
    private readonly arity: number,
    readonly isCommutative: boolean,
  ) {}

  /** Whether the pattern's name and type are right, whatever its operands ask. */
  fits(pattern: OperationPattern): boolean {
    let answer = this.answers.get(pattern);
    if (answer === undefined) this.answers.set(pattern, (answer = this.judge(pattern)));
    return answer;
  }

  private judge({ names, types, operands }: OperationPattern): boolean {
    const named = this.names.filter((name) => names.includes(name));
    return (
      named.length > 0 &&
      (types.length === 0
        ? !this.isVector || named.some(needsNoType)
        : types.some((test) => hasType(this.type, test))) &&
      operands.length <= this.arity
    );
  }
}

export class Shapes {
  private static readonly byFlow = new WeakMap<Dataflow, Shapes>();
  /** By the text of the type, and then by all else that tells shapes apart. */
  private readonly byType = new Map<string, Map<string, Shape>>();
  private count = 0;
  private readonly byInstruction = new Map<Instruction, Shape>();

  private constructor(private readonly flow: Dataflow) {}

  static in(flow: Dataflow): Shapes {
    const shapes = Shapes.byFlow.get(flow) ?? new Shapes(flow);
    Shapes.byFlow.set(flow, shapes);
    return shapes;
  }

  of(instruction: Instruction): Shape {
    let shape = this.byInstruction.get(instruction);
    if (!shape) this.byInstruction.set(instruction, (shape = this.find(instruction)));
    return shape;
  }

  private find(instruction: Instruction): Shape {
    const { flow } = this;
    const type = flow.typeOf(typedValue(instruction));
    const typeName = typeText(type);
    let ofType = this.byType.get(typeName);
    if (!ofType) this.byType.set(typeName, (ofType = new Map<string, Shape>()));
    const isVector = flow.isVector(instruction);
    const arity = instruction.operands.length;
    const key =
      !isVector && isKnownByOpcode(instruction, flow)
        ? instruction.opcode
        : `${namesOf(instruction, flow).join()} ${isVector} ${arity}`;
    let shape = ofType.get(key);
    if (!shape) {
      const names = namesOf(instruction, flow);
      shape = new Shape(this.count++, names, type, isVector, arity, isCommutative(instruction));
      ofType.set(key, shape);
    }
    return shape;
  }
}
