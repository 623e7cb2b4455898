import type { Bench, Trial } from './bench';
import type { Input, Variable } from './inputs';
import type { Site } from './memory';
import { type Search, pinning } from './search';

interface Stream {
  readonly site: Site;
  readonly address: number;
  /** The pointer that it goes through; absent for a global. */
  readonly pointer?: Variable;
}

/** The accesses of a run that another pointer may reach, each at its first address. */
function streamsOf(bench: Bench, { world, accesses }: Trial): Stream[] {
  const { space } = bench.runtime;
  const pointers = world.variables.filter(
    ({ type, origin }) => type.kind === 'pointer' && bench.dereferences(origin),
  );
  return [...accesses].flatMap(([site, address]): Stream[] => {
    if (space.globalAt(address)) return [{ site, address }];
    const pointer = pointers.find(({ value }) => Math.abs(address - Number(value)) < space.reach);
    return pointer && !bench.isExclusive(pointer) ? [{ site, address, pointer }] : [];
  });
}

/**
 * Inputs like a trial's in which one pointer has moved, so that a store and some other access meet a few
 * elements apart. Lining up the accesses rather than the pointers finds `a[i + 100]` against `b[i]` too.
 */
export function overlapping(bench: Bench, search: Search, trial: Trial, count: number): Input[] {
  const { random } = search;
  const streams = streamsOf(bench, trial);
  const stores = streams.filter(({ site }) => site.writes);
  const inputs: Input[] = [];
  for (let round = 0; round < count && stores.length > 0; round++) {
    const store = random.pick(stores);
    const others = streams.filter(({ pointer }) => pointer !== store.pointer);
    if (others.length === 0) continue;
    const other = random.pick(others);
    const [moving, fixed] = store.pointer ? [store, other] : [other, store];
    if (!moving.pointer) continue;
    const size = moving.site.codec.bytes.length;
    // The nearest distances are the likeliest to be got wrong, so they come round most often.
    const distance =
      round % 2 === 0 ? ((round / 2) % 5) - 2 : random.below(2 * bench.depth + 1) - bench.depth;
    const shift = (Math.round((fixed.address - moving.address) / size) + distance) * size;
    const input = { ...search.varied(trial), style: random.pick(['positive', 'signed'] as const) };
    inputs.push(pinning(input, moving.pointer.name, Number(moving.pointer.value) + shift));
  }
  return inputs;
}
