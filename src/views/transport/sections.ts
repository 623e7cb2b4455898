/** A run of steps that share a label, and its stretch of the slider. Lengths are fractions of the whole slider. */
export interface Section {
  readonly label: string;
  readonly first: number;
  readonly steps: number;
  readonly start: number;
  readonly length: number;
}

/** In letters: room for the gap between two labels. */
const LABEL_MARGIN = 3;

/**
 * A section is as long as its label needs, and longer if it has many steps. Even spacing would not do:
 * beside the 56 moves of an eight-stage loop, no other section would have room for its name.
 */
export function sectionsOf(labels: readonly string[]): Section[] {
  const firsts = [...labels.keys()].filter((index) => labels[index] !== labels[index - 1]);
  const runs = firsts.map((first, index) => ({
    label: labels[first],
    first,
    steps: (firsts.at(index + 1) ?? labels.length) - first,
  }));
  const weights = runs.map(({ label, steps }) => label.length + LABEL_MARGIN + 2 * Math.sqrt(steps - 1));
  const sum = (count: number) => weights.slice(0, count).reduce((total, weight) => total + weight, 0);
  return runs.map((run, index) => ({
    ...run,
    start: sum(index) / sum(runs.length),
    length: weights[index] / sum(runs.length),
  }));
}

/** Where each step lies along the slider: in the middle of its share of its section. */
export const stopsOf = (sections: readonly Section[]): number[] =>
  sections.flatMap(({ start, length, steps }) =>
    Array.from({ length: steps }, (_, step) => start + (length * (step + 0.5)) / steps),
  );

export const nearestStop = (stops: readonly number[], fraction: number): number =>
  stops.reduce(
    (best, stop, index) => (Math.abs(stop - fraction) < Math.abs(stops[best] - fraction) ? index : best),
    0,
  );
