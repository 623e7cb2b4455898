/**
 * Matches a machine's rules against the instructions of a loop. A pattern is a tree, so each result inside a match
 * has one reader, and nothing is computed twice. Casts that cost nothing are looked through.
 */
import { accessOf, isGuarded } from '../ir/access';
import type { Instruction } from '../ir/instructions';
import { intrinsicOf } from '../ir/intrinsics';
import { OPCODES } from '../ir/opcodes';
import { type Type, laneType } from '../ir/types';
import { type Value, local, valueKey } from '../ir/values';
import type { ConstantTest, OperandPattern, OperationPattern, Rule, TypeTest } from '../target/machine';
import { VECTOR_NAMES } from '../target/pattern';
import { renamedOperand } from '../ir/renaming';
import type { Dataflow } from './dataflow';
import { isInterleaving, isScattered, isVector, lanesIn, splatted } from '../ir/vectors';
import { fitsIn } from './widths';

/** An operand that a pattern names. */
export interface Binding {
  readonly name: string;
  readonly value: Value;
  readonly reader: Instruction;
  /** How many of its low bits are read, where the pattern asks that it fit in them. */
  readonly bitsRead?: number;
  /** Whether it is a splat, of which only the scalar is read. */
  readonly asScalar: boolean;
}

interface Tiling {
  /** Outermost first. */
  readonly covered: readonly Instruction[];
  readonly bindings: readonly Binding[];
}

export interface Match extends Tiling {
  readonly rule: Rule;
}

const NOTHING: Tiling = { covered: [], bindings: [] };
const MAX_CASTS = 8;

/** Whether another rule, or the default class, may be taken in its place. */
export const isOptional = ({ rule, covered }: Match): boolean => rule.optional || covered.length > 1;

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
    return [name, ...variants.flatMap((variant) => (variant ? `${name}.${variant}` : []))];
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

/** A pattern without a type means scalars, unless its name can only mean vectors. */
const needsNoType = (name: string): boolean =>
  VECTOR_NAMES.includes(name) ||
  /^(shufflevector|(insert|extract)element|llvm\.(vector|get\.active|arm\.mve)\..*)$/.test(name);

const isCommutative = (instruction: Instruction): boolean =>
  instruction.opcode === 'getelementptr' ||
  (OPCODES[instruction.opcode].commutative ?? /^[su](min|max)$/.test(intrinsicOf(instruction) ?? ''));

/** A compare and a store are known by the type that they read. */
const typedValue = (instruction: Instruction): Value =>
  'predicate' in instruction || accessOf(instruction)?.writes ? instruction.operands[0] : local(instruction);

function hasType(type: Type, { kind, min, max, vector = false }: TypeTest): boolean {
  const lane = laneType(type);
  return vector === (type.kind === 'vector') && lane.kind === kind && lane.bits >= min && lane.bits <= max;
}

function isConstant(value: bigint, test: ConstantTest): boolean {
  if (typeof test === 'object') return value >= test.min && value <= test.max;
  const power = test === 'mask' ? value + 1n : value;
  return test === 'any' || (value > 0n && (power & (power - 1n)) === 0n);
}

/** The instruction that makes a value, if nothing else reads it on the way. */
function soleSource(value: Value, flow: Dataflow): Instruction | undefined {
  let source = flow.sourceOf(value);
  for (let casts = 0; source && flow.usersOf(source).length === 1 && casts < MAX_CASTS; casts++) {
    if (!flow.isFree(source)) return source;
    // Past a cast that cuts the bits into other lanes, an operation no longer works on the same ones.
    if (flow.isVector(source) && lanesIn(source.type) !== lanesIn(renamedOperand(source).type)) break;
    source = flow.sourceOf(renamedOperand(source));
  }
  return undefined;
}

export class Matcher {
  private readonly rulesByName = new Map<string, readonly Rule[]>();

  /** `isTaken` tells which instructions already have their place, and cannot join a group. */
  constructor(
    private readonly rules: readonly Rule[],
    private readonly flow: Dataflow,
    private readonly isTaken: (instruction: Instruction) => boolean,
  ) {}

  /** In the order of the rules, up to the first that cannot be passed over. */
  matchesAt(root: Instruction): Match[] {
    const matches: Match[] = [];
    for (const rule of this.rulesFor(root)) {
      const seen = new Set<string>();
      for (const tiling of this.operation(rule.pattern, root)) {
        const key = JSON.stringify(tiling.covered.map(({ id }) => id));
        if (seen.has(key) || !this.isSound(rule, tiling)) continue;
        seen.add(key);
        const match = { rule, ...tiling };
        matches.push(match);
        if (!isOptional(match)) return matches;
      }
    }
    return matches;
  }

  /** Every way in which a pattern fits at `root`, in either order of commutative operands. */
  tilings(pattern: OperationPattern, root: Instruction): Tiling[] {
    return this.operation(pattern, root).filter((tiling) => this.isSound({}, tiling));
  }

  private rulesFor(root: Instruction): readonly Rule[] {
    const names = namesOf(root, this.flow);
    const rules =
      this.rulesByName.get(names.join()) ??
      this.rules.filter(({ pattern }) => pattern.names.some((name) => names.includes(name)));
    this.rulesByName.set(names.join(), rules);
    return rules;
  }

  /** A name stands for one value, and what is overwritten is made afresh in each iteration for this reader alone. */
  private isSound({ overwrites }: Pick<Rule, 'overwrites'>, { covered, bindings }: Tiling): boolean {
    // A vector that is squared is read twice, but by one instruction.
    const isSpare = (value: Value): boolean => {
      const source = this.flow.sourceOf(value);
      const dies =
        source &&
        this.flow.isVector(source) &&
        !this.flow.isFree(source) &&
        this.flow.usersOf(source).every((user) => covered.includes(user));
      return dies || soleSource(value, this.flow) !== undefined;
    };
    return bindings.every(
      ({ name, value }) =>
        bindings.every((other) => other.name !== name || valueKey(other.value) === valueKey(value)) &&
        (name !== overwrites || isSpare(value)),
    );
  }

  private operation({ names, types, operands }: OperationPattern, instruction: Instruction): Tiling[] {
    const type = this.flow.typeOf(typedValue(instruction));
    const named = namesOf(instruction, this.flow).filter((name) => names.includes(name));
    const fits =
      named.length > 0 &&
      (types.length === 0
        ? !this.flow.isVector(instruction) || named.some(needsNoType)
        : types.some((test) => hasType(type, test))) &&
      operands.length <= instruction.operands.length;
    if (!fits) return [];
    const orders = [instruction.operands];
    if (isCommutative(instruction) && operands.length > 0) orders.push(instruction.operands.toReversed());
    return orders.flatMap((values) =>
      operands.reduce<Tiling[]>(
        (tilings, pattern, index) =>
          (tilings.length > 0 ? this.operand(pattern, values[index], instruction) : []).flatMap((part) =>
            tilings.map(({ covered, bindings }) => ({
              covered: [...covered, ...part.covered],
              bindings: [...bindings, ...part.bindings],
            })),
          ),
        [{ covered: [instruction], bindings: [] }],
      ),
    );
  }

  private operand(pattern: OperandPattern, value: Value, reader: Instruction): Tiling[] {
    const { definitions } = this.flow;
    const type = this.flow.typeOf(value);
    const scalar = isVector({ type }) ? splatted(value, definitions) : value;
    if (pattern.kind === 'constant')
      return scalar?.kind === 'int' && pattern.tests.some((test) => isConstant(scalar.value, test))
        ? [NOTHING]
        : [];
    if (pattern.kind === 'operation') {
      const source = soleSource(value, this.flow);
      return source && !this.isTaken(source) ? this.operation(pattern, source) : [];
    }
    const isRange = ({ kind }: TypeTest): boolean => kind === 'signed' || kind === 'unsigned';
    const passed = pattern.types.find((test) => {
      if (test.kind === 'splat') return isVector({ type }) && scalar !== undefined;
      if (!isRange(test)) return hasType(type, test);
      const hasShape = test.vector ? isVector({ type }) : value.type.kind === 'int';
      return hasShape && fitsIn(value, test.max, test.kind === 'signed', definitions);
    });
    if (!passed && pattern.types.length > 0) return [];
    const bitsRead = passed && isRange(passed) ? passed.max : undefined;
    return [
      {
        covered: [],
        bindings: [{ name: pattern.name, value, reader, bitsRead, asScalar: passed?.kind === 'splat' }],
      },
    ];
  }
}
