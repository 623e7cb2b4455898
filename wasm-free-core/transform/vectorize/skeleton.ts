/**
 * The frame of a vector loop, in the shape that clang gives it: an index from 0 in steps of the lane count, the mask
 * of the lanes whose elements exist, and an exit when the index reaches the element count rounded up.
 */
import { tripsHint } from '../../analysis/loop-hints';
import * as P from '../../analysis/polynomial';
import { Builder, branch, phi } from '../../ir/builder';
import type { Instruction, Phi } from '../../ir/instructions';
import { intrinsicCallee } from '../../ir/intrinsics';
import { type Block, terminatorOf } from '../../ir/module';
import type { Names } from '../../ir/names';
import { I1, I32, type IntType, type Type, type VectorType } from '../../ir/types';
import { type Value, intConstant, local } from '../../ir/values';
import { LIMITS } from '../../limits';
import { buildAddress, buildInteger, buildTrips, indexType } from '../materialize';
import { MOST_ELEMENTS, type Plan } from './legality';
import type { Stream } from './memory';

type Identity = Pick<Instruction, 'id' | 'span' | 'variable'>;

export class Skeleton {
  /** Adds to the preheader. */
  readonly before: Builder;
  /** Adds to the new body. */
  readonly inside: Builder;
  readonly elements: Value;
  readonly mask: Value;
  private readonly index: Value;
  /** What addresses are indexed by: the source's own counter in lane 0, so that they still read `a[i]`. */
  private readonly position: { readonly value: Value; readonly start: P.Polynomial };
  private readonly carried: { phi: Identity; first: Value; next: (current: Value) => Value }[] = [];
  private readonly instructions: Instruction[] = [];
  /** Only if this holds can the count be rounded up, and the index pass it, without wrapping. */
  private readonly hasRoom: boolean;

  constructor(
    private readonly plan: Plan,
    names: Names,
    preheader: Block,
    counter: Phi | undefined,
  ) {
    const { facts, lanes, count, most } = plan;
    this.before = Builder.beforeTerminator(names, preheader);
    this.inside = Builder.appendingTo(names, this.instructions);
    const { span } = terminatorOf(facts.loop.latch);
    this.before.span = this.inside.span = span;
    this.hasRoom = most + BigInt(lanes - 1) <= MOST_ELEMENTS;
    this.elements = buildTrips(this.before, count, I32);

    const start = (counter && facts.induction.affine(local(counter))?.start) ?? P.ZERO;
    const named = counter ?? { id: names.fresh('iv'), span };
    const indexServes = start.size === 0 && facts.layout.pointerBits === I32.bits;
    const index = indexServes ? named : { id: names.fresh('index'), span };
    this.index = this.carry(index, intConstant(I32, 0), () => this.nextIndex());
    const value = indexServes ? this.index : this.counting(named, start, indexType(facts.layout));
    this.position = { value, start };
    const type: VectorType = { kind: 'vector', lanes, element: I1 };
    const callee = intrinsicCallee('get.active.lane.mask', type, I32);
    const operands = [this.index, this.elements];
    this.mask = this.inside.emit('active', { opcode: 'call', callee, type, operands, effects: 'none' });
  }

  /** Adds an instruction under the id that it has. */
  place(instruction: Instruction): Value {
    this.instructions.push(instruction);
    return local(instruction);
  }

  /** A phi. `next` is called once the rest of the body has been made. */
  carry(identity: Identity, first: Value, next: (current: Value) => Value): Value {
    this.carried.push({ phi: identity, first, next });
    return local({ id: identity.id, type: first.type });
  }

  /** The address of lane 0. That lane may be switched off by a guard, so nothing is promised about bounds. */
  addressOf(name: string, { start, size, walks }: Stream, elementType: Type): Value {
    const { value, start: first } = this.position;
    const origin = walks ? P.subtract(start, P.scale(first, BigInt(size))) : start;
    const base = buildAddress(this.before, `${name}.base`, origin, this.plan.facts.layout);
    if (!walks) return base;
    return this.inside.compute(`${name}.at`, {
      opcode: 'getelementptr',
      elementType,
      type: base.type,
      operands: [base, value],
    });
  }

  /** The instructions of the vector loop. */
  finish(): Instruction[] {
    const { loop } = this.plan.facts;
    const old = terminatorOf(loop.latch);
    const phis = this.carried.map(({ phi: { id, span, variable }, first, next }): Phi => {
      this.inside.span = span ?? old.span;
      const incoming = [
        [first, loop.preheader.label],
        [next(local({ id, type: first.type })), loop.latch.label],
      ] as const;
      return { ...phi(id, first.type, incoming), span, variable };
    });
    this.inside.span = old.span;
    const done = this.inside.compare('done', 'eq', this.nextIndex(), this.roundedUp());
    const exit = branch(old.id, done, loop.exits[0].to, loop.header.label);
    return [...phis, ...this.instructions, { ...exit, span: old.span, metadata: this.metadata(old) }];
  }

  private counting(identity: Identity, start: P.Polynomial, type: IntType): Value {
    return this.carry(identity, buildInteger(this.before, `${identity.id}.start`, start, type), (current) =>
      this.inside.binary(`${identity.id}.next`, 'add', current, intConstant(type, this.plan.lanes)),
    );
  }

  private add(builder: Builder, name: string, value: Value, amount: number): Value {
    const flags = this.hasRoom ? ['nuw'] : [];
    return builder.compute(name, {
      opcode: 'add',
      type: I32,
      flags,
      operands: [value, intConstant(I32, amount)],
    });
  }

  private nextIndex(): Value {
    return this.add(this.inside, 'index.next', this.index, this.plan.lanes);
  }

  /** If this wraps, it is 0, and so is the index after the last iteration: the test for equality is still right. */
  private roundedUp(): Value {
    const { before, elements, plan } = this;
    const padded = this.add(before, 'elements.padded', elements, plan.lanes - 1);
    return before.binary('elements.rounded', 'and', padded, intConstant(I32, -plan.lanes));
  }

  /** What was known of the number of trips now speaks of elements. */
  private metadata({ metadata = {} }: Instruction): Record<string, string> {
    const { hints, lanes, most, count } = this.plan;
    const isShort = count.exact === undefined && most <= (hints.mostTrips ?? LIMITS.cycles);
    const [leastTrips, mostTrips] = [hints.leastTrips, isShort ? Number(most) : hints.mostTrips].map(
      (elements) => elements && Math.ceil(elements / lanes),
    );
    const kept = Object.fromEntries(Object.entries(metadata).filter(([kind]) => kind !== 'prof'));
    return leastTrips || mostTrips ? { ...kept, ...tripsHint({ ...hints, leastTrips, mostTrips }) } : kept;
  }
}
