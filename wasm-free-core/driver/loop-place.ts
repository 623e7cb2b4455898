import type { Span } from '../diagnostics';
import type { LoopPlace } from '../results';

export const placeOf = (fn: string, header: string, span?: Span): LoopPlace => ({
  id: `${fn}/${header}`,
  function: fn,
  header,
  span,
});

/** How the log names a pass that works on this loop. */
export const subjectOf = (
  name: string,
  place: LoopPlace,
): { name: string; function: string; loop: string } => ({
  name,
  function: place.function,
  loop: place.id,
});
