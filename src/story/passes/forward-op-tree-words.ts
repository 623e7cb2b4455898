/** The sentences of forward-op-tree's chapter. */
import {
  counted,
  type ForwardingCopy,
  type ForwardingCrossing,
  type ForwardingLoop,
  type ForwardingRefusal,
  type ForwardingRow,
} from '../../../wasm-free-core';
import type { Narration } from '../step';
import { asSentence, listOf } from '../words';

const agreeing = (count: number, one: string, many: string): string => (count === 1 ? one : many);

export class ForwardingWords {
  private readonly rows: ReadonlyMap<string, ForwardingRow>;

  constructor(private readonly loop: ForwardingLoop) {
    const rows = [
      ...loop.statements.flatMap(({ blocks }) => blocks.flatMap((block) => block.rows)),
      ...loop.crossings.flatMap(({ copies }) => copies.map(({ row }) => row)),
    ];
    this.rows = new Map(rows.map((row) => [row.id, row]));
  }

  statements(): Narration {
    const { statements } = this.loop;
    const regions = statements.filter(({ blocks }) => blocks.length > 1).map(({ name }) => name);
    const why =
      regions.length === 0
        ? 'Each is one block, since the counters alone tell whether it runs.'
        : `${listOf(regions)} ${agreeing(regions.length, 'is a region', 'are regions')}: a branch on data cannot be foreseen, so it stays in one box with its arms.`;
    return {
      title: `The loop body splits into ${counted(statements.length, 'statement')}.`,
      body: `${why} Counters and affine addresses are not drawn, since every statement has them at hand.`,
    };
  }

  crossings(): Narration {
    const { crossings } = this.loop;
    const [{ value, from, to }] = crossings;
    return {
      title: `${counted(crossings.length, 'scalar crosses', 'scalars cross')} from one statement to another.`,
      body: `${this.letter(from)} makes ${this.name(value)} and ${this.letter(to)} reads it, so a register must hold it all the way. If ${this.letter(to)} could work it out for itself, the arrow would go.`,
    };
  }

  tree({ value, tree, to }: ForwardingCrossing): Narration {
    return {
      title: `The operand tree of ${this.name(value)} has ${counted(tree.length, 'instruction')}.`,
      body: `Following operands back from ${this.name(value)} finds ${this.texts(tree)}. The search ends at leaves, which ${this.letter(to)} has anyway: constants, counters and values from outside the loop.`,
    };
  }

  verdict(crossing: ForwardingCrossing): Narration {
    const { value, to, copies, refusal } = crossing;
    if (refusal) return this.refusal(crossing, refusal);
    const [name, reader] = [this.name(value), this.letter(to)];
    const wrong = copies.find(({ past }) => past !== undefined);
    if (wrong?.past !== undefined)
      return {
        title: `Deliberately wrong: the load of ${wrong.cell} is forwarded past ${this.texts([wrong.past])}.`,
        body: `Whenever that write hits the cell, the copy in ${reader} reads the new contents, while the program meant the old. The IR is still valid, so only running it can show the damage.`,
      };
    if (copies.length === 0)
      return {
        title: `${reader} already has a copy of ${name}.`,
        body: 'It came along with an earlier tree, so the arrow goes at no cost.',
      };
    return {
      title: `The tree of ${name} is copied to the front of ${reader}, and the arrow goes.`,
      body: `${this.licence(copies, reader)} ${reader} now reads its own copy.`,
    };
  }

  batch(crossings: readonly ForwardingCrossing[]): Narration {
    const refused = crossings.filter(({ refusal }) => refusal).length;
    const copies = crossings.flatMap((crossing) => crossing.copies);
    const wrong = copies.filter(({ past }) => past !== undefined).length;
    const outcomes = [
      refused < crossings.length &&
        `${crossings.length - refused} forwarded, with ${counted(copies.length, 'copy', 'copies')}`,
      wrong > 0 && `${counted(wrong, 'load')} wrongly taken past a write`,
      refused > 0 && `${refused} refused`,
    ];
    return {
      title: `The same rules decide ${counted(crossings.length, 'more scalar')}.`,
      body: `${listOf([...new Set(crossings.map(({ value }) => this.name(value)))])}: ${outcomes.filter(Boolean).join('; ')}.`,
    };
  }

  sweep(): Narration {
    const { crossings } = this.loop;
    const swept = this.loop.swept.filter((id) => this.rows.has(id));
    const growth = crossings.flatMap(({ copies }) => copies).length - swept.length;
    const left = crossings.filter(({ refusal }) => refusal).length;
    const balance =
      growth > 0
        ? `The body has ${counted(growth, 'instruction')} more than before: the price of shorter lifetimes.`
        : 'The body is no longer than before: the work has only moved to where it is needed.';
    const rest =
      left === 0
        ? 'No scalar crosses now.'
        : `${counted(left, 'scalar still crosses', 'scalars still cross')}.`;
    return swept.length === 0
      ? {
          title: 'The sweep finds nothing to remove.',
          body: `Every original is still needed where it stands. ${balance} ${rest}`,
        }
      : {
          title: `The sweep removes ${counted(swept.length, 'instruction')} that nothing reads any more.`,
          body: `No store or branch needs ${this.texts(swept)} there. ${balance} ${rest}`,
        };
  }

  private refusal(
    { value, from, to }: ForwardingCrossing,
    { why, write, cell, reason }: ForwardingRefusal,
  ): Narration {
    const stays = `So ${this.name(value)} still crosses from ${this.letter(from)} to ${this.letter(to)}.`;
    if (why === 'write' && write !== undefined)
      return {
        title: `The load of ${cell} cannot be forwarded to ${this.letter(to)} for ${this.name(value)}: ${this.texts([write])} is in the way.`,
        body: `That write may run between the load and ${this.letter(to)}, and may hit the same cell, so a second load might find another value. ${stays}`,
      };
    return {
      title: `The tree of ${this.name(value)} cannot be copied.`,
      body: `${asSentence(`it stops because ${reason}`)} ${stays}`,
    };
  }

  /** Why the copies give what their originals gave. */
  private licence(copies: readonly ForwardingCopy[], reader: string): string {
    const reload = copies.find(({ how }) => how === 'reload');
    if (reload?.store !== undefined)
      return `${this.name(reload.original)} cannot be made again, but ${this.texts([reload.store])} has put it in memory and nothing overwrites it, so it is loaded from there.`;
    const cells = [...new Set(copies.flatMap(({ cell }) => cell ?? []))];
    return cells.length === 0
      ? 'It is all arithmetic, which gives the same result wherever it runs.'
      : `No write on the way to ${reader} can touch ${listOf(cells)}, so loading again finds the same ${agreeing(cells.length, 'value', 'values')}.`;
  }

  private letter(statement: number): string {
    return this.loop.statements[statement].name;
  }

  private name(id: string): string {
    return `“${this.rows.get(id)?.name ?? id}”`;
  }

  private texts(ids: readonly string[]): string {
    return listOf(
      ids.map((id) => `“${this.rows.get(id)?.text ?? id}”`),
      3,
    );
  }
}
