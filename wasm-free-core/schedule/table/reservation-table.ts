/**
 * The modulo reservation table (Rau and Glaeser, 1981), shared by the schedulers: a unit held in cycle c is held
 * in row c mod II. With an infinite II nothing wraps, and it is the ordinary table of a list scheduler.
 *
 * Between calls no cell is over its capacity. An operation's cycle is the caller's choice, but its alternative is
 * the table's, which may change it later to make room: an augmenting path, as in bipartite matching.
 *
 * A pinned operation's row is known before its stage, so its units are booked from the start and never given up.
 */
import { grown } from '../../short-list';
import { choicesOf, columnCount, floorsOf, type Choice, type Claim } from './claims';
import type { Effort } from '../effort';
import { pinsOf, requiredRow } from '../pins/pins';
import type { Placement, Problem } from '../problem';
import { RefusedRows } from './refused-rows';
import { resourceBounds } from '../bounds/resource-bound';
import { usageOf, type Usage } from '../bounds/usage';

/** How many operations one placement may ask to change units. It also bounds the depth of that search. */
const MAX_REPICKS = 32;
/** Spare capacity has holders in every row. Once this many searches have asked that many in vain, it counts as spent. */
const MAX_LONG_SEARCHES = 8;

/** An array that is filled out of order is slow unless it has its length from the start. A larger table is mostly empty. */
const MAX_CELLS_AHEAD = 1 << 15;

interface Booking {
  readonly cycle: number;
  readonly choice: Choice;
}

/** What an operation held before a change, for undoing it. */
interface Change {
  readonly op: number;
  readonly was: Booking | undefined;
}

interface Repick {
  readonly asked: number[];
  readonly trail: Change[];
}

/** Something that keeps an operation out of a cycle. */
export type Obstacle =
  /** With no holders, the operation collides with its own next iteration. */
  | {
      readonly kind: 'full';
      readonly unit: string;
      readonly row: number;
      readonly holders: readonly number[];
    }
  /** The units have room, but operations with no other choice will need it. */
  | { readonly kind: 'reserved'; readonly units: readonly string[] };

export interface TableWatcher {
  refused(cycle: number): void;
  /** What `op` holds may have changed. */
  touched(op: number): void;
}

/** From 0 (never -0) to `ii - 1`, for negative cycles too. */
export const modulo = (cycle: number, ii: number): number => {
  if (cycle > 0 && cycle < ii) return cycle;
  const rest = cycle % ii;
  return rest < 0 ? rest + ii : Math.abs(rest);
};

export class ReservationTable {
  private readonly usage: Usage;
  private readonly columns: number;
  /** By kind. */
  private readonly choices: readonly (readonly Choice[])[];
  /** By kind. */
  private readonly floors: readonly (readonly Claim[])[];
  /** By kind. A row that has refused one need not be asked again until a release. */
  private readonly refused: RefusedRows[];
  private readonly bookings: (Booking | undefined)[];
  /** By cell. */
  private readonly taken: (number | undefined)[];
  /** By cell, in the order of their coming. */
  private readonly holders: (number[] | undefined)[];
  /** The pinned operations that hold their units, but have no cycle yet. */
  private readonly waiting = new Set<number>();
  private longSearchesLost = 0;

  constructor(
    private readonly problem: Problem,
    private readonly ii: number,
    private readonly effort: Effort = { steps: 0 },
    private readonly watcher?: TableWatcher,
  ) {
    this.usage = usageOf(problem);
    this.columns = columnCount(problem);
    const cells = ii === Infinity ? 0 : Math.min(this.columns * ii, MAX_CELLS_AHEAD);
    this.taken = new Array<number>(cells).fill(0);
    this.holders = new Array<undefined>(cells).fill(undefined);
    this.choices = this.usage.kinds.map((kind) => choicesOf(problem, kind, ii));
    this.floors = floorsOf(problem);
    this.refused = this.choices.map(() => new RefusedRows(ii));
    this.bookings = new Array<undefined>(problem.ops.length).fill(undefined);
  }

  cycleOf(op: number): number | undefined {
    return this.waiting.has(op) ? undefined : this.bookings[op]?.cycle;
  }

  alternativeOf(op: number): number | undefined {
    return this.waiting.has(op) ? undefined : this.bookings[op]?.choice.alternative;
  }

  /** Call it before placing anything. Returns the first pinned operation whose row has no room, or is not there. */
  reservePins(): number | undefined {
    return pinsOf(this.problem).find(({ op }) => {
      const row = requiredRow(this.problem, op, this.ii) ?? 0;
      if (row < 0 || row >= this.ii || !this.place(op, row)) return true;
      this.waiting.add(op);
      return false;
    })?.op;
  }

  /** Call it once every operation is placed. */
  placements(): Placement[] {
    return this.bookings
      .filter((booking) => booking !== undefined)
      .map(({ cycle, choice }) => ({ cycle, alternative: choice.alternative }));
  }

  /** Places `op` in the first cycle with room, going from `first` towards `last` over at most II cycles. */
  placeBetween(op: number, first: number, last: number): number | undefined {
    const refused = this.refused[this.usage.kindOf[op]];
    const step = last < first ? -1 : 1;
    const tries = Math.min(Math.abs(last - first) + 1, this.ii);
    const reserved = this.waiting.has(op) ? this.bookings[op] : undefined;
    if (reserved) {
      const away = modulo(step * (reserved.cycle - first), this.ii);
      if (away >= tries) return undefined;
      this.waiting.delete(op);
      this.book(op, { ...reserved, cycle: first + step * away });
      return this.cycleOf(op);
    }
    for (let tried = 0; tried < tries; tried++) {
      const skipped = Math.min(refused.runFrom(modulo(first + step * tried, this.ii), step), tries - tried);
      if (this.watcher)
        for (let at = 0; at < skipped; at++) this.watcher.refused(first + step * (tried + at));
      this.effort.steps += skipped;
      tried += skipped;
      if (tried === tries) break;
      const cycle = first + step * tried;
      this.effort.steps++;
      if (this.place(op, cycle)) return cycle;
      refused.add(modulo(cycle, this.ii));
      this.watcher?.refused(cycle);
    }
    return undefined;
  }

  /** Records a placement that is known to be legal. */
  hold(op: number, { cycle, alternative }: Placement): void {
    const choice = this.choicesFor(op).find((candidate) => candidate.alternative === alternative);
    this.book(op, choice && { cycle, choice });
  }

  release(op: number): void {
    if (this.isPinned(op)) {
      this.waiting.add(op);
      this.watcher?.touched(op);
      return;
    }
    this.book(op, undefined);
    this.effort.steps += this.refused.length;
    for (const rows of this.refused) rows.clear();
  }

  /**
   * Places `op` in `cycle` by the alternative that evicts the fewest others, and returns those. It changes nothing
   * and returns undefined if every alternative collides with itself or with an operation that is `fixed` or pinned.
   */
  force(op: number, cycle: number, fixed: readonly number[]): number[] | undefined {
    if (this.isPinned(op)) return undefined;
    let best: { choice: Choice; evicted: number[] } | undefined;
    for (const choice of this.choicesFor(op)) {
      const evicted = this.evictionsFor(choice, cycle, fixed);
      if (evicted && (!best || evicted.length < best.evicted.length)) best = { choice, evicted };
    }
    if (!best) return undefined;
    for (const holder of best.evicted) this.release(holder);
    this.book(op, { cycle, choice: best.choice });
    return best.evicted;
  }

  /** The units that keep `op` out of `cycle` as the others stand. Empty if one of its alternatives has room. */
  unitsInTheWay(op: number, cycle: number): string[] {
    const booking = this.bookings[op];
    const { isBrief } = this.usage.kinds[this.usage.kindOf[op]];
    const isInOwnWay = booking && (!isBrief || modulo(cycle - booking.cycle, this.ii) === 0);
    if (isInOwnWay) this.book(op, undefined);
    const units: string[] = [];
    const isBlocked = this.choicesFor(op).every(({ claims }) => {
      let blocked = false;
      for (const claim of claims) {
        if (claim.offset === undefined || this.hasRoom(claim, cycle)) continue;
        blocked = true;
        if (!units.includes(this.usage.units[claim.column])) units.push(this.usage.units[claim.column]);
      }
      return blocked;
    });
    if (isInOwnWay) this.book(op, booking);
    return isBlocked ? units : [];
  }

  /** What stands against each alternative of `op`, which is not placed, in `cycle`. It only reads. */
  obstacles(op: number, cycle: number): Obstacle[] {
    const { units } = this.usage;
    const byCell = new Map<number, Obstacle>();
    for (const { claims } of this.choicesFor(op)) {
      const blocked = claims.filter((claim) => !this.hasRoom(claim, cycle));
      for (const claim of blocked) {
        const { column, offset, count, capacity } = claim;
        const cell = this.cellOf(claim, cycle);
        if (offset !== undefined) {
          const holders = count > capacity ? [] : this.holdersOf(cell).sort((a, b) => a - b);
          byCell.set(cell, {
            kind: 'full',
            unit: units[column],
            row: modulo(cycle + offset, this.ii),
            holders,
          });
        } else if (claim === blocked[0])
          byCell.set(cell, {
            kind: 'reserved',
            units: resourceBounds(this.problem)[column - units.length].units,
          });
      }
    }
    return [...byCell.values()];
  }

  private evictionsFor({ claims }: Choice, cycle: number, fixed: readonly number[]): number[] | undefined {
    const trail: Change[] = [];
    for (const claim of claims)
      for (const holder of this.holdersOf(this.cellOf(claim, cycle))) {
        if (this.hasRoom(claim, cycle)) break;
        if (!fixed.includes(holder) && !this.isPinned(holder)) this.change(holder, undefined, trail);
      }
    const fits = this.hasRoomForAll(claims, cycle);
    for (const { op, was } of trail) this.book(op, was);
    return fits ? trail.map(({ op }) => op) : undefined;
  }

  /** Most rows that refuse an operation do so by counting alone, which spares the search. */
  private place(op: number, cycle: number): boolean {
    const floors = this.floors[this.usage.kindOf[op]];
    this.effort.steps += 10 * floors.length;
    if (!this.hasRoomForAll(floors, cycle)) return false;
    const choices = this.choicesFor(op);
    const free = this.firstWithRoom(choices, cycle);
    if (free) {
      this.effort.steps += 10 * choices.length;
      this.book(op, { cycle, choice: free });
      return true;
    }
    const asked = [op];
    const trail: Change[] = [];
    const fits = this.fit(op, cycle, { asked, trail });
    if (!fits && asked.length > MAX_REPICKS) this.longSearchesLost++;
    return fits;
  }

  private fit(op: number, cycle: number, repick: Repick): boolean {
    const choices = this.choicesFor(op);
    const { trail } = repick;
    this.effort.steps += 10 * choices.length;
    const free = this.firstWithRoom(choices, cycle);
    if (free) {
      this.change(op, { cycle, choice: free }, trail);
      return true;
    }
    for (const choice of choices) {
      const mark = trail.length;
      if (!choice.claims.every((claim) => this.mayGiveWay(claim, cycle, repick))) continue;
      this.change(op, { cycle, choice }, trail);
      if (choice.claims.every((claim) => this.relieve(claim, cycle, repick))) return true;
      this.undo(trail, mark);
    }
    return false;
  }

  private firstWithRoom(choices: readonly Choice[], cycle: number): Choice | undefined {
    const row = this.firstCellOf(cycle);
    for (let at = 0; at < choices.length; at++)
      if (this.hasRoomForAll(choices[at].claims, cycle, row)) return choices[at];
    return undefined;
  }

  /** Whether a cell has room, or somebody who could be asked to make it. */
  private mayGiveWay(claim: Claim, cycle: number, repick: Repick): boolean {
    if (this.hasRoom(claim, cycle)) return true;
    if (claim.offset === undefined && this.longSearchesLost >= MAX_LONG_SEARCHES) return false;
    if (repick.asked.length > MAX_REPICKS) return false;
    return this.holders[this.cellOf(claim, cycle)]?.some((holder) => this.mayAsk(holder, repick)) ?? false;
  }

  private mayAsk(holder: number, { asked }: Repick): boolean {
    return asked.length <= MAX_REPICKS && this.choicesFor(holder).length > 1 && !asked.includes(holder);
  }

  /** Moves other holders of an overbooked cell to other units, in their own cycles, until it is within capacity. */
  private relieve(claim: Claim, cycle: number, repick: Repick): boolean {
    const cell = this.cellOf(claim, cycle);
    const { asked, trail } = repick;
    for (const holder of this.holdersOf(cell)) {
      if ((this.taken[cell] ?? 0) <= claim.capacity || asked.length > MAX_REPICKS) break;
      const booking = this.bookings[holder];
      if (!booking || !this.mayAsk(holder, repick)) continue;
      asked.push(holder);
      const mark = trail.length;
      this.change(holder, undefined, trail);
      if (!this.fit(holder, booking.cycle, repick)) this.undo(trail, mark);
    }
    return (this.taken[cell] ?? 0) <= claim.capacity;
  }

  private change(op: number, booking: Booking | undefined, trail: Change[]): void {
    trail.push({ op, was: this.bookings[op] });
    this.book(op, booking);
  }

  /** Takes back all but the first `kept` changes. */
  private undo(trail: Change[], kept: number): void {
    for (let at = trail.length - 1; at >= kept; at--) this.book(trail[at].op, trail[at].was);
    trail.length = kept;
  }

  private book(op: number, booking: Booking | undefined): void {
    const was = this.bookings[op];
    if (was) this.count(op, was, -1);
    this.bookings[op] = booking;
    if (booking) this.count(op, booking, 1);
    this.watcher?.touched(op);
  }

  private count(op: number, { cycle, choice: { claims } }: Booking, sign: 1 | -1): void {
    const { taken, holders } = this;
    const row = this.firstCellOf(cycle);
    this.effort.steps += 10 * claims.length;
    for (let at = 0; at < claims.length; at++) {
      const claim = claims[at];
      const cell = claim.offset === 0 ? row + claim.column : this.cellOf(claim, cycle);
      taken[cell] = (taken[cell] ?? 0) + sign * claim.count;
      const ofCell = holders[cell];
      if (!ofCell || sign > 0) holders[cell] = grown(ofCell, op);
      else if (ofCell[ofCell.length - 1] === op) ofCell.pop();
      else ofCell.splice(ofCell.lastIndexOf(op), 1);
    }
    const floors = this.floors[this.usage.kindOf[op]];
    for (let at = 0; at < floors.length; at++) {
      const { column, count } = floors[at];
      taken[row + column] = (taken[row + column] ?? 0) + sign * count;
    }
  }

  /** A copy, since they may come and go while it is read. */
  private holdersOf(cell: number): number[] {
    return this.holders[cell]?.slice() ?? [];
  }

  private hasRoomForAll(claims: readonly Claim[], cycle: number, row = this.firstCellOf(cycle)): boolean {
    const { taken } = this;
    for (let at = 0; at < claims.length; at++) {
      const claim = claims[at];
      const cell = claim.offset === 0 ? row + claim.column : this.cellOf(claim, cycle);
      if ((taken[cell] ?? 0) + claim.count > claim.capacity) return false;
    }
    return true;
  }

  private hasRoom(claim: Claim, cycle: number): boolean {
    return (this.taken[this.cellOf(claim, cycle)] ?? 0) + claim.count <= claim.capacity;
  }

  private cellOf({ column, offset }: Claim, cycle: number): number {
    return offset === undefined ? column : column + this.firstCellOf(cycle + offset);
  }

  private firstCellOf(cycle: number): number {
    return this.columns * (cycle >= 0 && cycle < this.ii ? cycle : modulo(cycle, this.ii));
  }

  private isPinned(op: number): boolean {
    return this.problem.ops[op].row !== undefined;
  }

  private choicesFor(op: number): readonly Choice[] {
    return this.choices[this.usage.kindOf[op]];
  }
}
