/** Gives each scalar of a loop its vector: lane k holds what the scalar would have been k iterations on. */
import * as P from '../../analysis/polynomial';
import { accessOf } from '../../ir/access';
import type { Builder } from '../../ir/builder';
import type { Access, Instruction, IntPredicate } from '../../ir/instructions';
import { intrinsicCallee, intrinsicOf } from '../../ir/intrinsics';
import { I1, I32, type IntType, type Type, VOID, type VectorType, intType, laneType } from '../../ir/types';
import { type Value, intConstant, local, poison } from '../../ir/values';
import { buildInteger } from '../materialize';
import type { Plan } from './legality';
import { bitsIn } from './narrowing';
import { isExtremum } from './reductions';
import type { Skeleton } from './skeleton';

export class Lanes {
  private readonly vectors = new Map<string, Value>();

  constructor(
    private readonly plan: Plan,
    private readonly skeleton: Skeleton,
  ) {}

  vectorType(element: Type): VectorType {
    return { kind: 'vector', lanes: this.plan.lanes, element };
  }

  /** A value from outside the loop is put into every lane once, before it. */
  of(value: Value): Value {
    const known = value.kind === 'local' ? this.vectors.get(value.id) : undefined;
    if (known) return known;
    const { before } = this.skeleton;
    const type = this.narrowed(value.type);
    const name = value.kind === 'local' ? value.id : 'constant';
    return this.splat(
      before,
      name,
      type.kind === 'int' ? before.resize(`${name}.low`, value, type, false) : value,
    );
  }

  splat(builder: Builder, name: string, value: Value): Value {
    const type = this.vectorType(value.type);
    if (value.kind === 'int' && value.value === 0n) return { kind: 'zero', type };
    if (value.kind === 'int' || value.kind === 'float')
      return { kind: 'aggregate', type, elements: Array.from({ length: type.lanes }, () => value) };
    const operands = [poison(type), value, intConstant(I32, 0)];
    const first = builder.compute(`${name}.first`, { opcode: 'insertelement', type, operands });
    return builder.compute(`${name}.splat`, {
      opcode: 'shufflevector',
      type,
      operands: [first, poison(type), { kind: 'zero', type: this.vectorType(I32) }],
    });
  }

  resize(name: string, vector: Value, element: IntType, signed: boolean): Value {
    const from = bitsIn(laneType(vector.type));
    if (from === element.bits) return vector;
    const opcode = from > element.bits ? 'trunc' : signed ? 'sext' : 'zext';
    return this.skeleton.inside.compute(name, { opcode, type: this.vectorType(element), operands: [vector] });
  }

  /** The active lanes in which the conditions are as stated. A select, unlike an `and`, hides poison in the others. */
  activeWhere(conditions: readonly { readonly value: Value; readonly holds: boolean }[]): Value {
    const { inside, mask } = this.skeleton;
    return conditions.reduce((active, { value, holds }) => {
      const test = holds
        ? this.of(value)
        : inside.binary('not', 'xor', this.of(value), this.of(intConstant(I1, 1)));
      return inside.select('active.if', active, test, { kind: 'zero', type: active.type });
    }, mask);
  }

  widen(instruction: Instruction): void {
    this.skeleton.inside.span = instruction.span;
    this.vectors.set(instruction.id, this.vectorFor(instruction));
  }

  private narrowed(type: Type): Type {
    const { laneBits } = this.plan.narrowing;
    return type.kind === 'int' && type.bits > laneBits ? intType(laneBits) : type;
  }

  private vectorFor(instruction: Instruction): Value {
    if (instruction.opcode === 'phi') return this.induction(instruction);
    if (instruction.opcode === 'load' || instruction.opcode === 'store') return this.access(instruction);
    const { opcode, id } = instruction;
    const type = this.vectorType(this.narrowed(instruction.type));
    const isNarrowed = [instruction, ...instruction.operands].some(
      (each) => this.narrowed(each.type) !== each.type,
    );
    // The second operand of these says what is poison. It stays a scalar.
    const hasFlag = ['abs', 'ctlz'].includes(intrinsicOf(instruction) ?? '');
    const operands = instruction.operands.map((operand, index) =>
      hasFlag && index === 1 ? (isNarrowed ? intConstant(I1, 0) : operand) : this.of(operand),
    );
    const isResize = opcode === 'trunc' || opcode === 'sext' || opcode === 'zext';
    if (isResize && bitsIn(laneType(operands[0].type)) === bitsIn(type.element)) return operands[0];
    // What was promised of the whole value does not hold of its low bits.
    const flags = isNarrowed ? [] : instruction.flags;
    return this.skeleton.place(
      this.respelt(
        { ...instruction, type, operands, flags, metadata: undefined },
        this.plan.narrowing.signed.get(id),
      ),
    );
  }

  /** A value that was not negative may fill the top bit of its lane, and must then be read without a sign. */
  private respelt(instruction: Instruction, signed: boolean | undefined): Instruction {
    const reading = (name: string): string => (signed === false ? name.replace(/^s/, 'u') : name);
    if (instruction.opcode === 'icmp')
      return { ...instruction, predicate: reading(instruction.predicate) as IntPredicate };
    if (instruction.opcode === 'ashr' && signed === false) return { ...instruction, opcode: 'lshr' };
    if (instruction.opcode !== 'call') return instruction;
    const name = intrinsicOf(instruction) ?? '';
    const callee = intrinsicCallee(isExtremum(name) ? reading(name) : name, instruction.type);
    return { ...instruction, callee, spelling: undefined };
  }

  /** `<i, i + 1, i + 2, i + 3>`, which gains four steps in each iteration. */
  private induction(phi: Instruction): Value {
    const { skeleton, plan } = this;
    const { before, inside } = skeleton;
    const [path, element] = [plan.facts.induction.affine(local(phi)), this.narrowed(phi.type)];
    if (!path || element.kind !== 'int') throw new Error(`%${phi.id} is no integer induction`);
    const everywhere = (name: string, polynomial: P.Polynomial): Value =>
      this.splat(before, name, buildInteger(before, name, polynomial, element));
    const [name, step] = [`${phi.id}.lanes`, P.asConstant(path.step)];
    const elements = Array.from({ length: plan.lanes }, (_, lane) =>
      intConstant(element, BigInt(lane) * (step ?? 1n)),
    );
    const ramp: Value = { kind: 'aggregate', type: this.vectorType(element), elements };
    const offsets = step === undefined ? before.binary(name, 'mul', ramp, everywhere(name, path.step)) : ramp;
    const first =
      path.start.size === 0
        ? offsets
        : before.binary(`${name}.start`, 'add', everywhere(name, path.start), offsets);
    const stride = everywhere(`${name}.step`, P.scale(path.step, BigInt(plan.lanes)));
    return skeleton.carry({ ...phi, id: inside.names.fresh(name) }, first, (current) =>
      inside.binary(`${name}.next`, 'add', current, stride),
    );
  }

  private access(instruction: Access): Value {
    const { skeleton, plan } = this;
    const { id, operands, span, variable, metadata, align = 1 } = instruction;
    const [access, stream, guard] = [accessOf(instruction), plan.streams.get(id), plan.body.guards.get(id)];
    if (!access || !stream) throw new Error(`%${id} has no stream`);
    const address = skeleton.addressOf(id, stream, access.type);
    if (!stream.walks)
      return this.splat(skeleton.inside, id, skeleton.place({ ...instruction, operands: [address] }));
    const type = this.vectorType(access.type);
    const mask = this.activeWhere(guard ? [{ value: guard, holds: true }] : []);
    const alignment = `align ${Math.min(align, stream.size)}`;
    const call = {
      id,
      opcode: 'call',
      callee: intrinsicCallee(`masked.${instruction.opcode}`, type, address.type),
      flags: [],
      span,
      variable,
      metadata: metadata?.tbaa === undefined ? undefined : { tbaa: metadata.tbaa },
      spelling: { argumentAttributes: access.writes ? ['', alignment, ''] : [alignment, '', ''] },
    } as const;
    return skeleton.place(
      access.writes
        ? { ...call, type: VOID, effects: 'any', operands: [this.of(operands[0]), address, mask] }
        : { ...call, type, effects: 'reads', operands: [address, mask, { kind: 'zero', type }] },
    );
  }
}
