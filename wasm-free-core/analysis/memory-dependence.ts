/**
 * Which accesses of a loop must keep their order, and how many iterations apart.
 *
 * Every pair of which one writes is tested in both directions. Only the least distance in each direction is kept:
 * an operation's own iterations issue in order, so it implies the greater ones. Addresses are taken not to wrap
 * around the address space.
 */
import { Declined } from '../diagnostics';
import { type MemoryAccess, accessesIn } from '../ir/access';
import { accessSizeOf } from '../ir/layout';
import { LIMITS } from '../limits';
import type { Aliasing } from './alias';
import type { LoopFacts } from './loop-facts';
import * as P from './polynomial';

export interface MemoryDependence {
  readonly from: MemoryAccess;
  readonly to: MemoryAccess;
  readonly distance: number;
  /**
   * `exact`: they meet at this distance. `far`: they meet at a distance past the limit. Otherwise they might meet:
   * their pointers may overlap (`aliasing`), or their offsets into one object cannot be compared (`offsets`).
   */
  readonly certainty: 'exact' | 'far' | 'aliasing' | 'offsets';
}

const MAX_DEPENDENCES = 400_000;

/** The bytes from `origin + offset + k * step`, in iteration k. */
interface Footprint {
  readonly access: MemoryAccess;
  readonly size: bigint;
  readonly path?: { readonly origin: string; readonly offset: bigint; readonly step: bigint };
}

function footprintOf({ induction, layout }: LoopFacts, access: MemoryAccess): Footprint {
  const size = BigInt(accessSizeOf(layout, access.type));
  const address = induction.affine(access.address);
  const step = address && P.asConstant(address.step);
  if (!address || step === undefined) return { access, size };
  const origin = P.polynomialKey(P.withoutConstant(address.start));
  return { access, size, path: { origin, offset: P.constantTerm(address.start), step } };
}

const floorDivide = (a: bigint, b: bigint): bigint => (a >= 0n ? a / b : -((-a + b - 1n) / b));
const gcd = (a: bigint, b: bigint): bigint => (b === 0n ? P.magnitude(a) : gcd(b, a % b));

/** The least d, from `least` up, with `low < d * step < high`. */
function leastMultipleBetween(step: bigint, low: bigint, high: bigint, least: bigint): bigint | undefined {
  if (step < 0n) return leastMultipleBetween(-step, -high, -low, least);
  const first = step === 0n ? least : floorDivide(low, step) + 1n;
  const d = first > least ? first : least;
  return low < d * step && d * step < high ? d : undefined;
}

/** Whether some `k * perIteration + d * perDistance`, with k ≥ 0 and d ≥ `least`, might lie between the two. */
function mightFallBetween(
  perIteration: bigint,
  perDistance: bigint,
  low: bigint,
  high: bigint,
  least: bigint,
): boolean {
  const unit = gcd(perIteration, perDistance);
  if ((floorDivide(low, unit) + 1n) * unit >= high) return false;
  if (perIteration >= 0n && perDistance >= 0n) return least * perDistance < high;
  return perIteration > 0n || perDistance > 0n || least * perDistance > low;
}

/** The least distance, from `least` up, at which `to` may touch a byte of `from`; their paths have one origin. */
function meeting(
  from: Footprint,
  to: Footprint,
  least: bigint,
): { distance: bigint; exact: boolean } | undefined {
  if (!from.path || from.path.origin !== to.path?.origin) return { distance: least, exact: false };
  const gap = to.path.offset - from.path.offset;
  const [low, high] = [-to.size - gap, from.size - gap];
  if (from.path.step !== to.path.step)
    return mightFallBetween(to.path.step - from.path.step, to.path.step, low, high, least)
      ? { distance: least, exact: false }
      : undefined;
  const distance = leastMultipleBetween(to.path.step, low, high, least);
  return distance === undefined ? undefined : { distance, exact: true };
}

export function memoryDependences(facts: LoopFacts, aliasing: Aliasing): MemoryDependence[] {
  const accesses = accessesIn(facts.loop.blocks.flatMap((block) => block.instructions));
  const footprints = accesses.map((access) => footprintOf(facts, access));
  const dependences: MemoryDependence[] = [];
  const test = (from: Footprint, to: Footprint, least: bigint): void => {
    const found = meeting(from, to, least);
    if (!found || (facts.tripCount && found.distance >= facts.tripCount.most)) return;
    if (!found.exact && !aliasing.mayAlias(from.access, to.access)) return;
    const unsure = (): 'offsets' | 'aliasing' =>
      aliasing.shareOrigin(from.access, to.access) ? 'offsets' : 'aliasing';
    const certainty = found.distance > LIMITS.distance ? 'far' : found.exact ? 'exact' : unsure();
    dependences.push({
      from: from.access,
      to: to.access,
      distance: Math.min(Number(found.distance), LIMITS.distance),
      certainty,
    });
    if (dependences.length > MAX_DEPENDENCES)
      throw new Declined(
        `it has more than ${MAX_DEPENDENCES} memory dependences; restrict or --assume-no-alias may remove most`,
        facts.loop.header.span,
        'limit',
      );
  };
  for (const [fromIndex, from] of footprints.entries())
    for (const [toIndex, to] of footprints.entries())
      if (from.access.writes || to.access.writes) test(from, to, fromIndex < toIndex ? 0n : 1n);
  return dependences;
}
