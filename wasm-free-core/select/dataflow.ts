import { type SimpleLoop, bodyOf } from '../analysis/loops';
import { definitionsIn, instructionsOf, usersIn } from '../ir/edit';
import type { Instruction } from '../ir/instructions';
import type { Func } from '../ir/module';
import { type Type, intType, laneType } from '../ir/types';
import type { Value } from '../ir/values';
import { isRenaming } from './classes';
import { type Extensions, freeExtensions } from './extensions';
import { intBits, narrowable } from './widths';

/** A loop's values as a machine sees them: who reads each, how wide it is, and which casts cost nothing. */
export class Dataflow {
  /** Of the whole function. */
  readonly definitions: ReadonlyMap<string, Instruction>;
  readonly extensions: Extensions;
  private readonly users: ReadonlyMap<string, readonly Instruction[]>;
  private readonly body: ReadonlyMap<string, Instruction>;
  private readonly narrow: ReadonlySet<string>;

  constructor(
    fn: Func,
    loop: SimpleLoop,
    private readonly registerBits: number,
  ) {
    const instructions = instructionsOf(fn);
    this.definitions = definitionsIn(instructions);
    this.users = usersIn(instructions);
    this.body = definitionsIn(bodyOf(loop));
    this.narrow = narrowable(this.definitions, registerBits);
    this.extensions = freeExtensions(loop);
  }

  /** Absent for a value that the loop does not compute. */
  sourceOf(value: Value): Instruction | undefined {
    return value.kind === 'local' ? this.body.get(value.id) : undefined;
  }

  /** Once for each operand, readers after the loop included. */
  usersOf({ id }: Instruction): readonly Instruction[] {
    return this.users.get(id) ?? [];
  }

  /** The type that the machine computes in: a pointer is an integer, and a vector is timed like a lane. */
  typeOf(value: Value): Type {
    const type = laneType(value.type);
    const isWord = type.kind === 'pointer' || (value.kind === 'local' && this.narrow.has(value.id));
    return isWord ? intType(this.registerBits) : type;
  }

  isFree(instruction: Instruction): boolean {
    const { id, opcode, operands } = instruction;
    if (opcode !== 'sext' && opcode !== 'zext') return isRenaming(instruction);
    if (intBits(instruction) <= this.registerBits) return this.extensions.free.has(id);
    // The second register of a pair has to be filled, unless nobody reads it.
    return this.narrow.has(id) && (intBits(operands[0]) >= this.registerBits || this.extensions.free.has(id));
  }
}
