import { positionsIn, type Position, type ScheduledLoop, type Span } from '../../../wasm-free-core';

export function spansOf({ problem, labels }: ScheduledLoop, op: string | undefined): readonly Span[] {
  const index = problem.ops.findIndex(({ id }) => id === op);
  return index < 0 ? [] : labels[index].spans;
}

const notAfter = (a: Position, b: Position): boolean => (a.line - b.line || a.column - b.column) <= 0;

/** Finds the operation at a place in the source. Where several share it, one whose main place it is wins, then the narrowest. */
export function operationFinder(
  source: string,
  { problem, labels }: ScheduledLoop,
): (position: Position) => string | undefined {
  const positionOf = positionsIn(source);
  const places = labels
    .flatMap(({ spans }, op) =>
      spans.map(({ start, end }, rank) => ({
        op,
        minor: Math.min(rank, 1),
        length: end - start,
        from: positionOf(start),
        to: positionOf(end),
      })),
    )
    .sort((a, b) => a.minor - b.minor || a.length - b.length);
  return (position) => {
    const place = places.find(({ from, to }) => notAfter(from, position) && notAfter(position, to));
    return place && problem.ops[place.op].id;
  };
}
