/** Where the loops of an analysis stand in the source. */
import { counted, positionsIn, type LoopAnalysis } from '../../../wasm-free-core';

/** Finds the loop on a line: the shortest whose own text covers it, or else one that has an operation there. */
export function loopFinder(
  source: string,
  loops: readonly LoopAnalysis[],
): (line: number) => LoopAnalysis | undefined {
  const positionOf = positionsIn(source);
  const own = loops.flatMap((loop) => (loop.span ? [{ loop, ...loop.span }] : []));
  const operations = loops.flatMap((loop) =>
    loop.status === 'declined'
      ? []
      : loop.labels.flatMap(({ spans }) => spans.slice(0, 1).map((span) => ({ loop, ...span }))),
  );
  const places = [...own.sort((a, b) => a.end - a.start - (b.end - b.start)), ...operations];
  return (line) =>
    places.find(({ start, end }) => positionOf(start).line <= line && line <= positionOf(end).line)?.loop;
}

/** For each loop, `madd, line 8: II 2, 4 stages`. */
export function loopTitles(source: string, loops: readonly LoopAnalysis[]): string[] {
  const positionOf = positionsIn(source);
  return loops.map((loop) => {
    const place = loop.span ? `line ${positionOf(loop.span.start).line}` : loop.header;
    const status =
      loop.status === 'declined' ? 'declined' : `II ${loop.schedule.ii}, ${counted(loop.stages, 'stage')}`;
    return `${loop.function}, ${place}: ${status}`;
  });
}
