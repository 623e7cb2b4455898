/**
 * Gives each value its registers, after Rau, Lee, Tirumalai and Schlansker, "Register allocation for software pipelined
 * loops" (1992). `unrolled` is Lam's modulo variable expansion: the kernel is repeated until no value meets its next
 * self, and lifetimes are arcs on a circle of that many IIs, placed first-fit. `rotating` lays them along one line.
 *
 * Invariant: from its write to its last read, nothing else is written to a value's register. That holds too for seeds,
 * from before the loop, and for live-outs, until the pipeline has drained. Nothing is spilled.
 */
import type { Schedule } from '../schedule/problem';
import { modulo } from '../schedule/table/reservation-table';
import { grown } from '../short-list';
import type { RegisterFile } from '../target/machine';
import { type Chain, type Copy, chainsOf } from './chains';
import { HOPELESS_EXCESS, type WithRegisters, filesOf } from './files';
import { type Lifetime, lifetimesOf } from './lifetimes';
import type { RegisterUse } from './values';

export type AllocationStyle = 'unrolled' | 'rotating';

/** Registers are numbered from 0 in each file. A wide value is known by its first. */
export type Home =
  /** Iteration k uses `registers[k mod length]`. The length divides the unroll factor. */
  | { readonly kind: 'static'; readonly registers: readonly number[] }
  /** Its name among the rotating registers is `base + s` in stage s of its iteration, and on into later ones. */
  | { readonly kind: 'rotating'; readonly base: number };

export interface FileUse {
  readonly file: RegisterFile;
  /** Static and rotating together. */
  readonly used: number;
  /** How many of `used` rotate. They are numbered apart from the static ones. */
  readonly rotating: number;
}

export interface Allocation {
  readonly style: AllocationStyle;
  /** How many copies of the kernel it takes. 1 where registers rotate. */
  readonly unroll: number;
  /** By value. */
  readonly homes: readonly Home[];
  readonly lifetimes: readonly Lifetime[];
  readonly copies: readonly Copy[];
  /** In the order of `filesOf(machine)`. */
  readonly files: readonly FileUse[];
  /** Why it does not fit. The rest is then what a machine with enough registers would do. */
  readonly shortage?: string;
}

/**
 * The register that holds a value of an iteration, which is negative for a seed. For a rotating home this is the
 * physical register, which is its name before the first rotation.
 */
export function registerOf(
  { homes, files }: Allocation,
  use: RegisterUse,
  value: number,
  iteration: number,
): number {
  const home = homes[value];
  return home.kind === 'static'
    ? home.registers[modulo(iteration, home.registers.length)]
    : modulo(home.base - iteration, files[use.values[value].file].rotating);
}

/** A chain, with what the ends of the loop ask of it. */
interface Claim extends Chain {
  readonly file: number;
  readonly width: number;
  readonly align: number;
  /** How many of its instances hold a seed on entry. */
  readonly seeded: number;
  /** How many of its last instances must be kept for after the loop. */
  readonly kept: number;
}

function claimsOf({ values, liveOuts }: RegisterUse, chains: readonly Chain[]): Claim[] {
  const keptOf = values.map(() => 0);
  for (const { value, distance } of liveOuts) keptOf[value] = Math.max(keptOf[value], distance + 1);
  return chains.map((chain) => {
    const { members, fixed, born, dies } = chain;
    const { file, width, align } = values[members[0].value];
    let seeded = 0;
    let kept = 0;
    for (let at = 0; at < members.length; at++) {
      const { value, offset } = members[at];
      if (values[value].seeds.length > 0) seeded = Math.max(seeded, values[value].seeds.length + offset);
      if (keptOf[value] > 0) kept = Math.max(kept, keptOf[value] + offset);
    }
    return { members, fixed, born, dies, file, width, align, seeded, kept };
  });
}

const ones = (count: number): bigint => (1n << BigInt(count)) - 1n;

/** A gap is looked for among this many of the last registers, which bounds the work on a loop that could never fit. */
const SEARCHED = 256;
/** Once only the size of the shortage is at stake, fewer will do. */
const SEARCHED_IF_HOPELESS = 16;

/** The registers of one file, each with a bit for every cycle in which it is taken. */
class Registers {
  readonly taken: bigint[] = [];
  /** How many cycles each has left. It rules most registers out before their bits are looked at. */
  private readonly room: number[] = [];
  private firstOpen = 0;

  constructor(
    readonly always: bigint,
    private readonly circle: number,
    private readonly available: number,
  ) {}

  /** `length` is how many bits `cycles` has. */
  take(cycles: bigint, length: number, { width, align }: Claim): number {
    const { taken, room } = this;
    while (this.firstOpen < room.length && room[this.firstOpen] === 0) this.firstOpen++;
    const searched = taken.length > HOPELESS_EXCESS * this.available ? SEARCHED_IF_HOPELESS : SEARCHED;
    let first = Math.ceil(Math.max(this.firstOpen, taken.length - searched) / align) * align;
    while (first < room.length && (room[first] < length || !this.isFree(first, width, cycles)))
      first += align;
    while (taken.length < first + width) {
      taken.push(0n);
      room.push(this.circle);
    }
    for (let part = first; part < first + width; part++) {
      taken[part] = room[part] === this.circle ? cycles : taken[part] | cycles;
      room[part] -= length;
    }
    return first;
  }

  private isFree(first: number, width: number, cycles: bigint): boolean {
    const end = Math.min(first + width, this.taken.length);
    for (let part = first; part < end; part++) if ((this.taken[part] & cycles) !== 0n) return false;
    return true;
  }
}

/** How many of its instances are alive at once. */
const depthOf = ({ fixed, born, dies, seeded, kept }: Claim, ii: number): number =>
  fixed ? 1 : Math.max(Math.ceil((dies - born) / ii), seeded, kept);

/** Seeds wait for their turn and live-outs for the end outside the steady pattern, so they share with nobody. */
const isExclusive = ({ fixed, seeded, kept, dies }: Claim, ii: number): boolean =>
  fixed || kept > 0 || (seeded > 0 && dies > ii);

/** Past this, the factor is rounded up to a power of two, so that short lifetimes find a small divisor of it. */
const MAX_EXACT_UNROLL = 128;

/** Past this many cycles in the unrolled kernel, registers are not shared, which bounds the work. */
const MAX_SHARED_CYCLES = 1 << 14;

function placeStatic(
  claims: readonly Claim[],
  { count = Infinity }: RegisterFile,
  ii: number,
  unroll: number,
  homes: Home[],
): number {
  const circle = ii * unroll;
  const shares = circle <= MAX_SHARED_CYCLES && unroll <= MAX_EXACT_UNROLL;
  const bitCount = shares ? circle : 1;
  const registers = new Registers(ones(bitCount), bitCount, count);
  const patterns = new Map<number, bigint>();
  /** The cycles of the instances that take turns in one register: every `period`-th, from `turn` on. */
  const arcs = ({ born, dies }: Claim, turn: number, period: number): bigint => {
    const key = (dies - born) * (unroll + 1) + period;
    let fromZero = patterns.get(key);
    if (fromZero === undefined) {
      fromZero = 0n;
      for (let instance = 0; instance < unroll; instance += period)
        fromZero |= ones(dies - born) << BigInt(instance * ii);
      patterns.set(key, fromZero);
    }
    const bits = fromZero << BigInt(modulo(born + turn * ii, period * ii));
    return bits <= registers.always ? bits : (bits | (bits >> BigInt(circle))) & registers.always;
  };
  const sized = claims.map((claim) => ({
    claim,
    align: claim.align,
    born: claim.born,
    length: isExclusive(claim, ii) ? circle + 1 : claim.dies - claim.born,
  }));
  sized.sort((a, b) => b.align - a.align || b.length - a.length || a.born - b.born);
  sized.forEach(({ claim, length }) => {
    let period = depthOf(claim, ii);
    while (unroll % period !== 0) period++;
    let turns: number[] = [];
    for (let turn = 0; turn < period; turn++) {
      const register =
        !shares || length > circle
          ? registers.take(registers.always, bitCount, claim)
          : registers.take(arcs(claim, turn, period), (length * unroll) / period, claim);
      turns = grown(turns, register);
    }
    claim.members.forEach(({ value, offset }) => {
      const turned = offset === 0 ? turns : turns.map((_, k) => turns[modulo(k - offset, period)]);
      homes[value] = { kind: 'static', registers: turned };
    });
  });
  return registers.taken.length;
}

/** No schedule that is expanded comes near this, but one of millions of stages is still measured. */
const MAX_LISTED_UNROLL = 1024;

/** Gives each value a run of registers to itself, and lists them only if asked. A run's length is a power of two. */
function placeInRuns(claims: readonly Claim[], ii: number, homes: Home[]): number {
  let used = 0;
  for (const claim of claims) {
    const period = 2 ** Math.ceil(Math.log2(Math.max(1, depthOf(claim, ii))));
    const first = Math.ceil(used / claim.align) * claim.align;
    const stride = Math.ceil(claim.width / claim.align) * claim.align;
    used = first + period * stride;
    for (const { value, offset } of claim.members) {
      let listed: number[] | undefined;
      homes[value] = {
        kind: 'static',
        get registers() {
          return (listed ??= Array.from(
            { length: period },
            (_, k) => first + modulo(k - offset, period) * stride,
          ));
        },
      };
    }
  }
  return used;
}

/**
 * One physical register sees the value of base b over its lifetime shifted by b IIs, so values do not collide if those
 * spans do not. Each span starts where the last one ended, or as soon after as its row allows.
 */
function placeRotating(claims: readonly Claim[], { ii, placements }: Schedule, homes: Home[]): number {
  if (claims.length === 0) return 0;
  const drained = placements.reduce((last, { cycle }) => Math.max(last, cycle), 0) + 1;
  const byRow = new Map<number, { claim: Claim; born: number; length: number }[]>();
  for (const claim of claims.toReversed()) {
    const born = claim.seeded > 0 ? Math.min(claim.born, ii - 1) : claim.born;
    const dies = Math.max(claim.dies, claim.kept && drained + (claim.kept - 1) * ii);
    const length = dies - born + (claim.width - 1) * Math.ceil((dies - born) / ii) * ii;
    const row = byRow.get(modulo(born, ii)) ?? [];
    row.push({ claim, born, length });
    byRow.set(modulo(born, ii), row);
  }
  let end = 0;
  for (let left = claims.length; left > 0;) {
    const span = byRow.get(end % ii)?.pop();
    if (span) {
      for (const { value, offset } of span.claim.members)
        homes[value] = { kind: 'rotating', base: (end - span.born) / ii + offset };
      left--;
    }
    end += span?.length ?? 1;
  }
  // One more, since what is written in the last row is read under the next name.
  return Math.floor(end / ii) + 1;
}

function shortageIn({
  file: { name, count = Infinity, rotating: turning = count },
  used,
  rotating,
}: FileUse): string[] {
  if (rotating > turning)
    return [`it needs ${rotating} rotating ${name} registers, and there are ${turning}`];
  return used > count ? [`it needs ${used} ${name} registers, and there are ${count}`] : [];
}

export function allocate(
  use: RegisterUse,
  schedule: Schedule,
  machine: WithRegisters,
  style: AllocationStyle,
): Allocation {
  const { ii } = schedule;
  const lifetimes = lifetimesOf(use, schedule);
  const { chains, copies } = chainsOf(use, lifetimes, ii);
  const claims = claimsOf(use, chains);
  const rotates = ({ fixed }: Claim): boolean => style === 'rotating' && !fixed;
  const least = claims.reduce(
    (most, claim) => (rotates(claim) ? most : Math.max(most, depthOf(claim, ii))),
    1,
  );
  const unroll = least > MAX_EXACT_UNROLL ? 2 ** Math.ceil(Math.log2(least)) : least;
  const homes = new Array<Home>(use.values.length);
  const byFile = filesOf(machine).map((): Claim[] => []);
  claims.forEach((claim) => byFile[claim.file].push(claim));
  const files = filesOf(machine).map((file, index) => {
    const own = byFile[index];
    const rotating = placeRotating(own.filter(rotates), schedule, homes);
    const still = own.filter((claim) => !rotates(claim));
    const placed =
      unroll > MAX_LISTED_UNROLL
        ? placeInRuns(still, ii, homes)
        : placeStatic(still, file, ii, unroll, homes);
    return { file, rotating, used: rotating + placed };
  });
  const shortage = files.flatMap(shortageIn).join('; ');
  return { style, unroll, homes, lifetimes, copies, files, ...(shortage && { shortage }) };
}
