/**
 * Overlapping iterations share Helium's one mask register, so each mask is saved in a general register and restored
 * before each use. Most restores find it still in place.
 */
import type { MaskRegister } from '../target/assembly';
import type { AssemblyLine } from './record';

/** The `{r}` of a line, if it has this form. */
function registerIn(text: string, form: string): string | undefined {
  const [before, after = ''] = form.split('{r}');
  return text.startsWith(before) && text.endsWith(after)
    ? text.slice(before.length, text.length - after.length)
    : undefined;
}

/** Nothing is assumed at the top of the kernel, and any other mention of the general register may have changed it. */
export function dropIdleRestores(
  cycles: readonly { lines: readonly AssemblyLine[] }[],
  { save, restore, writers }: MaskRegister,
): void {
  let held: string | undefined;
  const isNeeded = ({ text }: AssemblyLine): boolean => {
    const restored = registerIn(text, restore);
    if (restored !== undefined && restored === held) return false;
    const isLost =
      writers.some((writer) => text.startsWith(writer)) || text.split(/[\s,[\]{}!]+/).includes(held ?? '');
    held = restored ?? registerIn(text, save) ?? (isLost ? undefined : held);
    return true;
  };
  for (const cycle of cycles) cycle.lines = cycle.lines.filter(isNeeded);
}
