import { type Module, terminatorOf } from '../ir/module';
import type { Loop } from './loops';

/** What the pragmas above a loop ask for or promise. They arrive as metadata on its back edge. */
export interface LoopHints {
  /** `#pragma clang loop pipeline(disable)`. */
  readonly disabled: boolean;
  /** `#pragma clang loop pipeline_initiation_interval`. */
  readonly ii?: number;
  /** `#pragma ivdep`: between iterations there is no dependence but those that can be proved. */
  readonly independent: boolean;
  /** Not a pragma: clang has vectorised the loop, and this is its vector body or its remainder. */
  readonly vectorized: boolean;
  /** Not a pragma: it does the iterations that `unroll` left over, and is neither counted in hardware nor pipelined. */
  readonly remainder: boolean;
  /** The most lanes that `#pragma clang loop vectorize_width` allows. `vectorize(disable)` allows 1. */
  readonly mostLanes?: number;
  /** `#pragma MUST_ITERATE`. */
  readonly leastTrips?: number;
  readonly mostTrips?: number;
}

const positive = (text: string | undefined): number | undefined =>
  Number(text) > 0 ? Number(text) : undefined;

export function hintsOf({ metadata }: Module, { blocks }: Loop): LoopHints {
  const attached = (kind: string): string | undefined =>
    blocks.map((block) => terminatorOf(block).metadata?.[kind]).findLast((value) => value !== undefined);
  const properties = (metadata.get(attached('llvm.loop') ?? '') ?? []).flatMap((reference) => [
    metadata.get(reference) ?? [],
  ]);
  const property = (name: string): string | undefined =>
    properties.find(([key]) => key === `"llvm.loop.${name}"`)?.at(-1);
  const trips = attached('loopstage.trips') ?? '';
  const [least, most] = metadata.get(trips) ?? [...trips.matchAll(/i\d+ (\d+)/g)].map(([, number]) => number);
  return {
    disabled: !['false', '0', undefined].includes(property('pipeline.disable')),
    ii: positive(property('pipeline.initiationinterval')),
    independent: attached('loopstage.ivdep') !== undefined,
    vectorized: property('isvectorized') !== undefined,
    remainder: attached('loopstage.remainder') !== undefined,
    mostLanes: /(false|\b0)$/.test(property('vectorize.enable') ?? '')
      ? 1
      : positive(property('vectorize.width')),
    leastTrips: positive(least),
    mostTrips: positive(most),
  };
}

export const REMAINDER_HINT = { 'loopstage.remainder': '!{}' };

/** The metadata that states these limits. 0 stands for none. */
export const tripsHint = ({ leastTrips = 0, mostTrips = 0 }: LoopHints): Record<string, string> => ({
  'loopstage.trips': `!{i64 ${leastTrips}, i64 ${mostTrips}}`,
});
