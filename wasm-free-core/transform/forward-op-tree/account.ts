/** Tells what was decided for one loop in the source's own terms: as remarks, and as a trace for the page. */
import { type LoopFacts, factsAbout } from '../../analysis/loop-facts';
import type { Loop } from '../../analysis/loops';
import type { Remark } from '../../diagnostics';
import { accessOf } from '../../ir/access';
import { hasSideEffects } from '../../ir/edit';
import { type Instruction, isPhi, isTerminator } from '../../ir/instructions';
import { type DataLayout, sizeOf } from '../../ir/layout';
import { type Func, terminatorOf } from '../../ir/module';
import { OPCODES } from '../../ir/opcodes';
import { printInstruction } from '../../ir/printer';
import { laneType } from '../../ir/types';
import { local } from '../../ir/values';
import { Wording } from '../../naming/wording';
import { counted } from '../../wording';
import type { Copy, Decision } from './forward';
import { MAX_WRITES_PASSED } from './known-cells';
import { isLeaf } from './statements';
import type { ForwardingCopy, ForwardingLoop, ForwardingRefusal, ForwardingRow } from './trace';
import { MAX_TREE, type Obstacle } from './trees';

export interface LoopWork {
  readonly loop: Loop;
  /** The labels of each statement's blocks. */
  readonly statements: readonly (readonly string[])[];
  readonly decisions: readonly Decision[];
  readonly swept: readonly string[];
}

const MAX_REMARKS = 24;

const pastOf = ({ node }: Copy): Instruction | undefined => (node.how === 'load' ? node.past : undefined);

const factsOf = (instruction: Instruction): Omit<ForwardingRow, 'text' | 'name'> => ({
  id: instruction.id,
  code: printInstruction(instruction),
  reads: instruction.operands.flatMap((operand) => (operand.kind === 'local' ? operand.id : [])),
  span: instruction.span,
});

export class Account {
  private readonly facts: LoopFacts;
  private readonly wording: Wording;
  /** What a decision refers to, and so needs a row whatever it is. */
  private readonly mentioned: ReadonlySet<Instruction>;
  /** For each statement that has something to show, its place among those. */
  private readonly places: ReadonlyMap<number, number>;

  constructor(
    before: Func,
    layout: DataLayout,
    private readonly work: LoopWork,
  ) {
    this.facts = factsAbout(before, layout, work.loop.header.label);
    this.wording = new Wording(this.facts);
    this.mentioned = new Set(
      work.decisions.flatMap(({ value, reader, nodes }) => [
        value,
        reader,
        ...nodes.map(({ original }) => original),
      ]),
    );
    const readers = new Set(work.decisions.map(({ to }) => to));
    const shown = [...work.statements.entries()].filter(
      ([index, labels]) => readers.has(index) || labels.some((label) => this.shownIn(label).length > 0),
    );
    this.places = new Map(shown.map(([index], place) => [index, place]));
  }

  remarks(): Remark[] {
    const { decisions, swept, loop } = this.work;
    const told = decisions.slice(0, MAX_REMARKS).map((decision) => this.remarkOn(decision));
    const rest = decisions.slice(MAX_REMARKS);
    const forwarded = rest.filter(({ obstacle }) => !obstacle).length;
    const totals = [
      rest.length > 0 && `Of ${counted(rest.length, 'more crossing')}, ${forwarded} could be forwarded.`,
      swept.length > 0 &&
        `The sweep removed ${counted(swept.length, 'instruction')} that nothing reads any more.`,
    ];
    const mistakes = decisions
      .flatMap(({ copies }) => copies)
      .flatMap((copy) => {
        const [load, write] = [copy.node.original, pastOf(copy)];
        if (!write) return [];
        const message = `Deliberately wrong: the load of ${this.cellOf(load)} was forwarded past ${this.phrase(write)}, which may change it.`;
        return { message, span: write.span };
      });
    return [
      ...told,
      ...[...new Map(mistakes.map((remark) => [remark.message, remark])).values()].slice(0, MAX_REMARKS),
      ...totals.flatMap((message) => (message ? { message, span: loop.header.span } : [])),
    ];
  }

  trace(): ForwardingLoop {
    const { loop, statements, decisions, swept } = this.work;
    return {
      header: loop.header.label,
      statements: [...this.places.keys()].map((index) => ({
        name: this.statementName(index),
        blocks: statements[index].map((label) => ({
          label,
          condition: this.conditionOf(label),
          rows: this.shownIn(label).map((each) => this.rowOf(each)),
        })),
      })),
      crossings: decisions.map(({ value, from, to, reader, nodes, copies, obstacle }) => ({
        value: value.id,
        from: this.placeOf(from),
        to: this.placeOf(to),
        reader: isPhi(reader) ? undefined : reader.id,
        tree: nodes.map(({ original }) => original.id),
        copies: copies.map((copy) => this.copyOf(copy)),
        refusal: obstacle && this.refusalOf(obstacle),
      })),
      swept,
    };
  }

  private remarkOn({ value, from, to, copies, obstacle }: Decision): Remark {
    const [name, source, reader] = [this.nameOf(value), this.statementName(from), this.statementName(to)];
    if (obstacle)
      return {
        message: `The scalar ${name} still crosses from statement ${source} to ${reader}: ${this.reasonFor(obstacle)}.`,
        span: (obstacle.why === 'write' ? obstacle.write : obstacle.at).span ?? value.span,
      };
    const reads = copies.filter(({ node }) => node.how !== 'copy').length;
    const parts = [counted(copies.length - reads, 'copied instruction'), counted(reads, 'load')];
    const means =
      parts.filter((part) => !part.startsWith('0 ')).join(' and ') || 'copies that it already has';
    return {
      message: `Statement ${reader} now gets ${name} from ${means}, and no longer from ${source}.`,
      span: value.span,
    };
  }

  private reasonFor(obstacle: Obstacle): string {
    const { at } = obstacle;
    switch (obstacle.why) {
      case 'write':
        return `${this.phrase(obstacle.write)} may change ${this.cellOf(at)} on the way`;
      case 'phi':
        return this.isCarried(at)
          ? `${this.nameOf(at)} is a phi, whose value comes from the iteration before`
          : `${this.nameOf(at)} is a phi, whose value depends on the path that was taken`;
      case 'effect':
        return `${this.phrase(at)} is not safe to repeat`;
      case 'size':
        return `its tree has more than ${MAX_TREE} instructions`;
      case 'distance':
        return `more than ${MAX_WRITES_PASSED} writes follow the load of ${this.cellOf(at)} on the way`;
    }
  }

  private refusalOf(obstacle: Obstacle): ForwardingRefusal {
    const refusal = { why: obstacle.why, at: obstacle.at.id, reason: this.reasonFor(obstacle) };
    return obstacle.why === 'write'
      ? { ...refusal, write: obstacle.write.id, cell: this.cellOf(obstacle.at) }
      : refusal;
  }

  private copyOf(made: Copy): ForwardingCopy {
    const { node, copy } = made;
    const store = node.how === 'reload' ? node.store : undefined;
    const cell = node.how === 'copy' ? undefined : this.cellOf(store ?? node.original);
    const original = this.rowOf(node.original);
    const text = store ? this.assigned(node.original, `load ${cell}`) : original.text;
    return {
      row: { text, name: original.name, ...factsOf(copy) },
      how: node.how,
      original: original.id,
      cell,
      store: store?.id,
      past: pastOf(made)?.id,
    };
  }

  private placeOf(statement: number): number {
    return this.places.get(statement) ?? 0;
  }

  /** Letters, since numbers with an S before them are stages. */
  private statementName(statement: number): string {
    const place = this.placeOf(statement);
    return String.fromCharCode(65 + (place % 26)) + (place < 26 ? '' : Math.floor(place / 26));
  }

  private shownIn(label: string): Instruction[] {
    const { cfg, induction } = this.facts;
    const onlyCounts = (each: Instruction): boolean =>
      isTerminator(each) ||
      (!hasSideEffects(each) && isLeaf(induction, local(each))) ||
      (each.opcode === 'icmp' && each.operands.every((operand) => isLeaf(induction, operand)));
    return cfg.block(label).instructions.filter((each) => this.mentioned.has(each) || !onlyCounts(each));
  }

  private conditionOf(label: string): string | undefined {
    const { cfg, loop } = this.facts;
    const [source, ...others] = cfg.predecessors(label);
    const { opcode, operands, targets } = terminatorOf(cfg.block(source));
    if (
      others.length > 0 ||
      opcode !== 'br' ||
      operands.length === 0 ||
      cfg.dominates(label, loop.latch.label)
    )
      return undefined;
    return `${targets[0] === label ? 'if' : 'unless'} ${this.wording.describe(operands[0])}`;
  }

  private rowOf(instruction: Instruction): ForwardingRow {
    const { type } = instruction;
    const text = this.textOf(instruction);
    const name = type.kind === 'void' ? this.phrase(instruction) : this.nameOf(instruction);
    return { ...factsOf(instruction), text, name, phi: isPhi(instruction) || undefined };
  }

  private textOf(instruction: Instruction): string {
    const { wording } = this;
    const [first] = instruction.operands;
    if (isPhi(instruction)) return `${this.nameOf(instruction)} = phi`;
    if (isTerminator(instruction)) return `branch on ${wording.describe(first)}`;
    if (instruction.opcode === 'store') return `${this.cellOf(instruction)} = ${wording.describe(first)}`;
    return this.assigned(instruction, wording.action(instruction));
  }

  private assigned({ variable }: Instruction, text: string): string {
    return variable === undefined ? text : `${variable} = ${text}`;
  }

  private nameOf(instruction: Instruction): string {
    return instruction.variable ?? this.wording.describe(local(instruction));
  }

  /** `the store to a[i]`, `the call of f`. */
  private phrase(instruction: Instruction): string {
    const access = accessOf(instruction);
    if (access) return `the ${access.writes ? 'store to' : 'load of'} ${this.cellOf(instruction)}`;
    const callee = instruction.opcode === 'call' && instruction.callee;
    return callee ? `the call of ${callee}` : `the ${OPCODES[instruction.opcode].noun}`;
  }

  private cellOf(instruction: Instruction): string {
    const access = accessOf(instruction);
    return access
      ? this.wording.cell(access.address, sizeOf(this.facts.layout, laneType(access.type)))
      : 'memory';
  }

  private isCarried(phi: Instruction): boolean {
    return this.facts.loop.header.instructions.includes(phi);
  }
}
