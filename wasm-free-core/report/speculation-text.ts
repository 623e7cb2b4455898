import type { ScheduledLoop } from '../results';

/** What loads that cannot fault buy for a loop with side exits, or would buy. Both figures come from real schedules. */
export function speculationText({
  speculation,
  schedule: { ii },
  labels,
}: ScheduledLoop): string | undefined {
  if (!speculation) return undefined;
  const { allowed, loads, iiOtherwise } = speculation;
  if (!allowed) {
    const waiting = 'A load could fault if the loop has already left, so it waits for the exit before it.';
    if (iiOtherwise === undefined) return waiting;
    return `${waiting} With non-faulting loads, ${iiOtherwise < ii ? `II would be ${iiOtherwise} instead of ${ii}` : 'II would be no smaller'}.`;
  }
  if (loads.length === 0)
    return 'This target has non-faulting loads, but no load here needs to run ahead of an exit.';
  const who =
    loads.length === 1 ? `“${labels[loads[0].op].text}” runs` : `${loads.length} loads (load.s) run`;
  const early = `${who} ahead of an exit, which is safe because this target has non-faulting loads.`;
  if (iiOtherwise === undefined) return early;
  return `${early} Without them, ${iiOtherwise > ii ? `II would be ${iiOtherwise} instead of ${ii}` : 'II would be no larger'}.`;
}
