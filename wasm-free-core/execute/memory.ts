// The memory of a pair of runs. The original runs first, and each byte gets its contents when it is first
// touched. The transformed code then replays from the same contents, and may read only what the original
// touched and write only what it wrote. Private stack slots start as poison and are never compared.
import type { Instruction } from '../ir/instructions';
import type { AddressSpace } from './address-space';
import { type Datum, Halt, type Scalar, datumText } from './data';
import type { Codec } from './encoding';
import { BROKEN, TagHistories } from './tag-history';
import type { Difference } from './verdicts';

/** An instruction's way of reading or writing one number. */
export interface Site {
  readonly index: number;
  readonly instruction: Instruction;
  readonly codec: Codec;
  readonly writes: boolean;
  readonly speculative: boolean;
  readonly use?: number;
}

/** Decides what memory holds. */
export interface Contents {
  /** Whether globals that can change still have their initial values. */
  readonly pristine: boolean;
  cell(address: number, site: Site): Scalar;
  /** The name of the element of this size at an address. */
  describe(address: number, size: number): string;
}

const PAGE = 32;
const MOST_BYTES = 2 ** 24;
const POISON = -1;
const [TOUCHED, WRITTEN, REWRITTEN, CONSTANT] = [1, 2, 4, 8];

/** What is known of each byte. Pages take their places here in the order in which they are first used. */
const columns = (length: number) => ({
  now: new Int16Array(length),
  initial: new Int16Array(length),
  marks: new Uint8Array(length),
  /** The site of the last store. */
  writer: new Int32Array(length),
  history: new Int32Array(length),
});

export class Memory {
  /** The first address that each site used in the original's run. */
  firstAddresses = new Map<Site, number>();
  /** The first store of poison, in a replay, to where the original leaves a value. */
  poisonStore?: Difference;
  /** Is told of each number that has been read or written. */
  watcher?: (address: number, site: Site, value: Datum) => void;
  private readonly sites: Site[] = [];
  private readonly histories: TagHistories;
  private readonly pages = new Map<number, number>();
  private bytes = columns(1024);
  /** The original's final memory, during a replay. */
  private expected?: Int16Array;
  private contents: Contents = { pristine: true, cell: () => 0, describe: String };

  constructor(private readonly space: AddressSpace) {
    this.histories = new TagHistories(space.module);
  }

  site(instruction: Instruction, codec: Codec, writes: boolean): Site {
    const speculative = !writes && instruction.metadata?.speculative !== undefined;
    const use = this.histories.useOf(instruction, writes);
    const site = { index: this.sites.length, instruction, codec, writes, speculative, use };
    this.sites.push(site);
    return site;
  }

  begin(contents: Contents): void {
    this.contents = contents;
    this.pages.clear();
    this.firstAddresses = new Map();
    this.expected = this.poisonStore = undefined;
  }

  replay(): void {
    const used = this.pages.size * PAGE;
    this.expected = this.bytes.now.slice(0, used);
    this.bytes.now.set(this.bytes.initial.subarray(0, used));
  }

  /** The place of a byte in the columns. */
  private locate(address: number): number {
    const page = Math.floor(address / PAGE);
    return (this.pages.get(page) ?? this.addPage(page)) + (address & (PAGE - 1));
  }

  private addPage(page: number): number {
    const start = this.pages.size * PAGE;
    if (start >= MOST_BYTES) throw new Halt('endless', 'uses more memory than can be followed');
    if (start === this.bytes.now.length) {
      const larger = columns(start * 4);
      for (const key of Object.keys(larger) as (keyof typeof larger)[]) larger[key].set(this.bytes[key]);
      this.bytes = larger;
    }
    this.pages.set(page, start);
    const { now, initial, marks, history } = this.bytes;
    const isPrivate = this.space.isPrivate(page * PAGE);
    for (let at = start; at < start + PAGE; at++) {
      now[at] = initial[at] = isPrivate ? POISON : 0;
      marks[at] = isPrivate ? TOUCHED | WRITTEN : 0;
      history[at] = 0;
    }
    return start;
  }

  /** As an unsigned number; absent where nothing can lie. */
  private usable(pointer: Datum): number | undefined {
    if (typeof pointer !== 'number') return undefined;
    const { pointerBits } = this.space.module.layout;
    const address = pointer < 0 && pointerBits <= 32 ? pointer + 2 ** pointerBits : pointer;
    return address >= this.space.lowest && address < 2 ** 48 ? address : undefined;
  }

  private stray(pointer: Datum, { writes, codec }: Site): Halt {
    const verb = writes ? 'writes' : 'reads';
    if (pointer === null) return new Halt('uses-poison', `${verb} at an address that is poison`);
    const place = this.contents.describe(Number(pointer), codec.bytes.length);
    const fault = this.expected
      ? `which the original never ${writes ? 'writes' : 'touches'}`
      : 'which it may not';
    return new Halt(writes ? 'stray-store' : 'stray-load', `${verb} ${place}, ${fault}`);
  }

  /** Gives contents to the bytes of an access that have none yet. */
  private fill(address: number, site: Site): void {
    const { codec } = site;
    const global = this.space.globalAt(address);
    const { constant, initializer } = global?.variable ?? {};
    const preset = global && initializer && (constant || this.contents.pristine);
    if (!site.writes && !preset) codec.encode(this.contents.cell(address, site));
    for (let index = 0; index < codec.bytes.length; index++) {
      const at = this.locate(address + index);
      const { now, initial, marks } = this.bytes;
      if (marks[at] & TOUCHED) continue;
      // What a store overwrites is unlike what it writes, so that its absence shows.
      const byte = site.writes ? 255 - codec.bytes[index] : codec.bytes[index];
      now[at] = initial[at] = preset ? this.space.initialByte(global, address + index) : byte;
      marks[at] = constant ? TOUCHED | CONSTANT : TOUCHED;
    }
  }

  /** Records one of the original's accesses. Returns the place of its first byte. */
  private touch(address: number, site: Site): number {
    if (!this.firstAddresses.has(site)) this.firstAddresses.set(site, address);
    const first = this.locate(address);
    for (
      let index = 0, at = first;
      index < site.codec.bytes.length;
      at = this.following(at, address, ++index, site)
    ) {
      if (!(this.bytes.marks[at] & TOUCHED)) this.fill(address, site);
      if (site.use === undefined) continue;
      const history = (this.bytes.history[at] = this.histories.after(this.bytes.history[at], site.use));
      if (history === BROKEN) throw new Halt('stray-load', 'uses one place in memory as two types');
    }
    return first;
  }

  /** The place of byte `index` of an access, given that of the byte before. */
  private following(at: number, address: number, index: number, site: Site): number {
    return (at + 1) % PAGE === 0 && index < site.codec.bytes.length ? this.locate(address + index) : at + 1;
  }

  load(pointer: Datum, site: Site): Datum {
    const address = this.usable(pointer);
    if (address === undefined) {
      if (site.speculative) return 0;
      throw this.stray(pointer, site);
    }
    const { bytes } = site.codec;
    let at = this.expected ? this.locate(address) : this.touch(address, site);
    let poisoned = false;
    for (let index = 0; index < bytes.length; at = this.following(at, address, ++index, site)) {
      const { now, marks } = this.bytes;
      if (!(marks[at] & TOUCHED) && !site.speculative) throw this.stray(address, site);
      poisoned ||= now[at] === POISON;
      bytes[index] = now[at];
    }
    const value = poisoned ? null : site.codec.decode();
    this.watcher?.(address, site, value);
    return value;
  }

  store(pointer: Datum, value: Datum, site: Site): void {
    const address = this.usable(pointer);
    if (address === undefined) throw this.stray(pointer, site);
    const { expected } = this;
    const { bytes } = site.codec;
    site.codec.encode((value ?? 0) as Scalar);
    let at = expected ? this.locate(address) : this.touch(address, site);
    if (value === null && expected && expected[at] >= 0 && !this.space.isPrivate(address))
      this.poisonStore ??= {
        kind: 'stores-poison',
        instruction: site.instruction.id,
        detail: `stores poison in ${this.contents.describe(address, bytes.length)}`,
      };
    for (let index = 0; index < bytes.length; at = this.following(at, address, ++index, site)) {
      const { now, marks, writer } = this.bytes;
      if (expected ? !(marks[at] & WRITTEN) : marks[at] & CONSTANT) throw this.stray(address, site);
      now[at] = value === null ? POISON : bytes[index];
      marks[at] |= expected ? REWRITTEN : WRITTEN;
      writer[at] = site.index;
    }
    this.watcher?.(address, site, value);
  }

  /** After a replay. With `everyStore`, a store is missed even if it would have changed nothing. */
  mismatch(everyStore: boolean): Difference | undefined {
    const { expected } = this;
    const { now, marks } = this.bytes;
    if (!expected) return undefined;
    for (const [page, start] of this.pages) {
      if (this.space.isPrivate(page * PAGE)) continue;
      for (let at = start; at < start + PAGE; at++) {
        if (!(marks[at] & WRITTEN) || expected[at] === POISON) continue;
        if (now[at] !== expected[at] || (everyStore && !(marks[at] & REWRITTEN)))
          return this.explain(page * PAGE + at - start, expected);
      }
    }
    return undefined;
  }

  private explain(address: number, expected: Int16Array): Difference {
    const at = this.locate(address);
    const { instruction, codec } = this.sites[this.bytes.writer[at]];
    const size = codec.bytes.length;
    const start = address - (address % size);
    const valueIn = (column: Int16Array): string => {
      const bytes = Array.from(codec.bytes, (_, index) => column[this.locate(start + index)]);
      codec.bytes.set(bytes);
      return datumText(bytes.includes(POISON) ? null : codec.decode());
    };
    const [place, wanted] = [this.contents.describe(start, size), valueIn(expected)];
    return this.bytes.marks[at] & REWRITTEN
      ? {
          kind: 'wrong-memory',
          instruction: instruction.id,
          detail: `leaves ${valueIn(this.bytes.now)} in ${place}, which should hold ${wanted}`,
        }
      : { kind: 'missing-store', instruction: instruction.id, detail: `never stores ${wanted} in ${place}` };
  }
}
