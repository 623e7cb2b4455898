/** Runs an allocation with a tag in place of each value. It shares no code with the allocator. */
import type { Allocation } from '../registers/allocate';
import type { RegisterUse } from '../registers/values';
import type { Schedule } from '../schedule/problem';

/** The first read that finds another value in its register, if there is one. */
export function checkAllocation(
  { values, operations, liveOuts }: RegisterUse,
  { ii, placements }: Schedule,
  { homes, files, copies, unroll }: Allocation,
  trips: number,
): string | undefined {
  const faults: string[] = [];
  const held = new Map<string, string>();
  const wrap = (number: number, size: number): number => ((number % size) + size) % size;
  const tagOf = (value: number, k: number): string =>
    values[value].kind === 'invariant' ? `${value}` : `${value}@${k}`;
  const cellsOf = (value: number, k: number): string[] => {
    const [{ file, width, align }, home] = [values[value], homes[value]];
    if (home.kind === 'rotating') return [`${file} rotating ${wrap(home.base - k, files[file].rotating)}`];
    const first = home.registers[wrap(wrap(k, unroll), home.registers.length)];
    if (first % align !== 0 || first + width > files[file].used) faults.push(`${value} is out of place`);
    return Array.from({ length: width }, (_, part) => `${file} ${first + part}`);
  };
  const write = (value: number, k: number): void => {
    for (const cell of cellsOf(value, k)) held.set(cell, tagOf(value, k));
  };
  const read = (value: number, k: number): void => {
    for (const cell of cellsOf(value, k))
      if (held.get(cell) !== tagOf(value, k))
        faults.push(`${cell} holds ${held.get(cell)}, not ${tagOf(value, k)}`);
  };

  for (const [value, { kind, seeds, tie }] of values.entries()) {
    if (kind === 'invariant') write(value, 0);
    for (const back of seeds.keys()) write(value, -1 - back);
    if (tie && !copies.some(({ to }) => to === value))
      for (let k = 0; k < unroll; k++)
        if (cellsOf(value, k)[0] !== cellsOf(tie.value, k - tie.distance)[0])
          faults.push(`${value} lost its tie`);
  }
  const end = Math.max(...placements.map(({ cycle }) => cycle)) + trips * ii;
  for (let now = 0; now <= end; now++) {
    const due = <T extends { cycle: number }>(events: readonly T[]): (T & { k: number })[] =>
      events
        .map((each) => ({ ...each, k: (now - each.cycle) / ii }))
        .filter(({ k }) => Number.isInteger(k) && k >= 0 && k < trips);
    const issuing = due(operations.map((operation, op) => ({ ...operation, ...placements[op] })));
    const [ties, carriers] = ['tie', 'carrier'].map((kind) =>
      due(copies.filter((copy) => copy.kind === kind)),
    );
    for (const { to, k } of ties) write(to, k);
    const written = [...issuing.flatMap(({ writes, k }) => writes.map((to) => ({ to, k }))), ...carriers];
    const readers = [...issuing, ...carriers.map(({ from, k }) => ({ reads: from ? [from] : [], k }))];
    for (const { reads, k } of readers)
      for (const { value, distance } of reads) {
        const isForwarded = written.some((each) => each.to === value && each.k === k - distance);
        if (!isForwarded) read(value, k - distance);
      }
    for (const { to, k } of written) write(to, k);
    for (const { to, k } of written) read(to, k);
  }
  for (const { value, distance } of liveOuts) read(value, trips - 1 - distance);
  return faults.at(0);
}
