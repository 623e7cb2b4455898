/** Where a load or a store goes, as a memory edge tells it. */
import type { Reach } from '../analysis/memory-dependence';
import * as P from '../analysis/polynomial';
import { accessSizeOf } from '../ir/layout';
import { laneType } from '../ir/types';
import type { Address } from '../schedule/problem';
import type { Selection } from './select';

/** Past this, a number could not hold the sums of offsets exactly. */
const MAX_BYTES = 2n ** 40n;

export function addressOf({ source, wording }: Selection, { access, footprints }: Reach): Address {
  const text = wording.touched(access);
  const [{ size, path }] = footprints;
  if (!path || footprints.length > 1 || P.magnitude(path.offset) + P.magnitude(path.step) > MAX_BYTES)
    return { text };
  const parts = P.splitAddress(P.withoutConstant(path.start));
  const base = parts && P.termsOf(parts.bytes).length === 0 ? wording.brief(parts.base) : undefined;
  // Members of structs and rows of arrays are not numbered as plain elements are.
  const isPlain = base !== undefined && /^[^[\]]+(?=\[[^[\]]*\]$)/.exec(text)?.[0] === base;
  return {
    text,
    walk: {
      offset: Number(path.offset),
      stride: Number(path.step),
      size: Number(size),
      elementSize: accessSizeOf(source.layout, laneType(access.type)),
      ...(isPlain && { array: base }),
    },
  };
}
