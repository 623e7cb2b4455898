/**
 * An access that shares a post-incremented pointer may issue after the pointer has moved on. Rather than keep the old
 * pointer in a second register, it reads the newest, and its offset makes up the difference.
 */
import { I32 } from '../ir/types';
import { intConstant } from '../ir/values';
import type { Schedule } from '../schedule/problem';
import { fits } from '../select/streams';
import type { AccessForm } from './accesses';
import type { Setting } from './fill-in';

/** Absent where the access already reads the newest pointer, or cannot. */
export function rebased(
  { use, flow }: Setting,
  form: AccessForm,
  { ii, placements }: Schedule,
  op: number,
): AccessForm | undefined {
  const base = form.operands.get('base');
  const read = base && use.readOf(base.value);
  if (!read || (form.mode !== 'register' && form.mode !== 'offset') || flow.isVector(base.reader))
    return undefined;
  const { tie, op: stepper, local } = use.values[read.value];
  const step = flow.sourceOf(local)?.operands.at(1);
  const stepsItself = tie?.kind === 'post-increment' && tie.value === read.value && tie.distance === 1;
  if (!stepsItself || stepper === undefined || step?.kind !== 'int') return undefined;
  const distance = Math.floor((placements[stepper].cycle - placements[op].cycle) / ii) + 1;
  const given = form.operands.get('offset')?.value;
  const offset = (given?.kind === 'int' ? given.value : 0n) + BigInt(distance - read.distance) * step.value;
  if (distance === read.distance || !fits(flow.machine.addressing.offset, offset, form.memoryBits / 8))
    return undefined;
  const operands = new Map(form.operands)
    .set('base', { ...base, read: { value: read.value, distance } })
    .set('offset', { value: intConstant(I32, offset), reader: base.reader });
  return { ...form, mode: 'offset', operands };
}
