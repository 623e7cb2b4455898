/** A load of a cell that was just loaded or stored, with no write to it in between, reuses that value. */
import { type MemoryAccess, accessOf, accessesIn } from '../../ir/access';
import { buildCfg } from '../../ir/cfg';
import { followed, instructionsOf, isOrdered, replaceUses, writesUnknownMemory } from '../../ir/edit';
import type { Func } from '../../ir/module';
import { typeText } from '../../ir/types';
import { type Value, local } from '../../ir/values';
import type { PassContext } from '../pass';
import { type Cell, Cells } from './cells';

type Known = Map<string, { readonly cell: Cell; readonly value: Value }>;

/** Every store is held against all that is known, so only the latest cells are remembered. */
const MAX_KNOWN = 64;

const keyOf = ({ type }: MemoryAccess, { key }: Cell): string => `${typeText(type)} ${key}`;

export function reuseLoads(fn: Func, context: PassContext): number {
  const [cfg, cells] = [buildCfg(fn), new Cells(fn, context)];
  // In optimised code, as a rule, no two accesses have one cell.
  const keys = accessesIn(instructionsOf(fn)).map((access) => keyOf(access, cells.of(access)));
  if (new Set(keys).size === keys.length) return 0;
  const knownAtEnd = new Map<string, Known>();
  const reused = new Map<string, Value>();
  for (const block of cfg.order) {
    // Where paths meet, only what all of them know survives. A back edge has not been seen, and knows nothing.
    const [first, ...others] = cfg.predecessors(block.label).map((source) => knownAtEnd.get(source));
    const known: Known = new Map(
      [...(first ?? [])].filter(([key, entry]) => others.every((other) => other?.get(key) === entry)),
    );
    block.instructions = block.instructions.filter((instruction) => {
      if (writesUnknownMemory(instruction)) known.clear();
      const access = accessOf(instruction);
      if (!access || isOrdered(instruction)) return true;
      const cell = cells.of(access);
      const key = keyOf(access, cell);
      const earlier = access.writes || access.masked ? undefined : known.get(key);
      if (earlier) reused.set(instruction.id, earlier.value);
      if (access.writes)
        known.forEach((entry, other) => cells.mayOverlap(entry.cell, cell) && known.delete(other));
      if (!earlier && !access.masked)
        known.set(key, { cell, value: access.writes ? instruction.operands[0] : local(instruction) });
      if (known.size > MAX_KNOWN) {
        const [oldest] = known.keys();
        known.delete(oldest);
      }
      return !earlier;
    });
    knownAtEnd.set(block.label, known);
  }
  replaceUses(fn.blocks, followed(reused));
  return reused.size;
}
