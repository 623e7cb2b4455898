/** Turns stack slots into SSA values. Unoptimised IR and our own C keep every variable in one. */
import { accessOf } from '../../ir/access';
import { byteOffsets } from '../../ir/addressing';
import { buildCfg } from '../../ir/cfg';
import { followed, instructionsOf, isOrdered, replaceUses, usersIn } from '../../ir/edit';
import type { Instruction } from '../../ir/instructions';
import { type DataLayout, accessSizeOf } from '../../ir/layout';
import type { Func } from '../../ir/module';
import { Names } from '../../ir/names';
import { SsaVariable } from '../../ir/ssa';
import { type Type, sameType } from '../../ir/types';
import { type Value, isLocal } from '../../ir/values';

/** A part of a slot that is only ever loaded and stored whole: a scalar, a struct's member, an array's element. */
interface Slice {
  readonly offset: bigint;
  readonly type: Type;
  readonly accesses: Instruction[];
}

/** Absent if the slot's address is let out, is indexed by a variable, or is used for overlapping parts. */
function slicesOf(
  slot: Instruction,
  users: ReadonlyMap<string, Instruction[]>,
  layout: DataLayout,
): Slice[] | undefined {
  const slices = new Map<bigint, Slice>();
  const pointers = new Map([[slot.id, 0n]]);
  for (const [id, offset] of pointers)
    for (const user of users.get(id) ?? []) {
      const access = accessOf(user);
      const step =
        user.opcode === 'getelementptr' && user.type.kind === 'pointer'
          ? byteOffsets(layout, user)
          : undefined;
      if (step?.indices.length === 0 || user.opcode === 'bitcast')
        pointers.set(user.id, offset + (step?.offset ?? 0n));
      else if (
        access &&
        !access.masked &&
        !isOrdered(user) &&
        !(access.writes && isLocal(user.operands[0], id))
      ) {
        const slice = slices.get(offset) ?? { offset, type: access.type, accesses: [] };
        if (!sameType(slice.type, access.type)) return undefined;
        slice.accesses.push(user);
        slices.set(offset, slice);
      } else return undefined;
    }
  const sorted = [...slices.values()].sort((a, b) => Number(a.offset - b.offset));
  const overlaps = sorted.some(
    ({ offset, type }, index) =>
      offset + BigInt(accessSizeOf(layout, type)) > (sorted.at(index + 1)?.offset ?? Infinity),
  );
  return overlaps ? undefined : sorted;
}

/** A stored value takes the name of the first variable that holds it. */
function nameStoredValues(fn: Func, variables: ReadonlyMap<string, string>): void {
  for (const block of fn.blocks)
    block.instructions = block.instructions.map((each) =>
      each.variable === undefined && variables.has(each.id)
        ? { ...each, variable: variables.get(each.id) }
        : each,
    );
}

/** Returns how many slots it promoted. A slot whose address sat in one of those may be promoted by another call. */
export function promoteSlots(fn: Func, layout: DataLayout): number {
  const slots = fn.blocks[0].instructions.filter(({ opcode }) => opcode === 'alloca');
  if (slots.length === 0) return 0;
  const [cfg, names, users] = [buildCfg(fn), new Names(fn), usersIn(instructionsOf(fn))];
  const variableOf = new Map<string, SsaVariable>();
  const sourceNames = new Map<string, string>();
  let promoted = 0;
  for (const slot of slots) {
    const slices = slicesOf(slot, users, layout) ?? [];
    if (slices.length > 0) promoted++;
    const name =
      slices.length === 1 ? (slot.variable ?? /^(?!v\d+$|retval)[A-Za-z_]\w*/.exec(slot.id)?.[0]) : undefined;
    for (const { type, accesses } of slices) {
      const variable = new SsaVariable(cfg, names, { id: name ?? slot.id, type, variable: name });
      for (const {
        id,
        opcode,
        operands: [stored],
      } of accesses) {
        variableOf.set(id, variable);
        if (
          opcode === 'store' &&
          stored.kind === 'local' &&
          name !== undefined &&
          !sourceNames.has(stored.id)
        )
          sourceNames.set(stored.id, name);
      }
    }
  }

  for (const { label, instructions } of fn.blocks)
    for (const { id, opcode, operands } of instructions)
      if (opcode === 'store') variableOf.get(id)?.assign(label, operands[0]);
  const loaded = new Map<string, Value>();
  for (const block of fn.blocks) {
    const current = new Map<SsaVariable, Value>();
    block.instructions = block.instructions.filter(({ id, opcode, operands }) => {
      const variable = variableOf.get(id);
      if (variable && opcode === 'store') current.set(variable, operands[0]);
      else if (variable) loaded.set(id, current.get(variable) ?? variable.atStart(block.label));
      return !variable;
    });
  }
  for (const variable of new Set(variableOf.values())) variable.addPhis();
  replaceUses(fn.blocks, followed(loaded));
  nameStoredValues(fn, sourceNames);
  return promoted;
}
