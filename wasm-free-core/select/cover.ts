/**
 * Covers the loop body with machine operations: groups of IR instructions that the target issues as one.
 *
 * This is maximal munch. Going backwards, each instruction takes the first rule that matches, and with it the
 * instructions inside the pattern. A group keeps its instructions as they are, so covering never changes a result.
 */
import { type SimpleLoop, bodyOf } from '../analysis/loops';
import { type Instruction, isPhi } from '../ir/instructions';
import type { Func } from '../ir/module';
import { grown } from '../short-list';
import type { OperationClass } from '../target/machine';
import type { PassContext } from '../transform/pass';
import { type Cost, NO_COST, costOf } from './costs';
import { renamedOperand } from '../ir/renaming';
import { Dataflow } from './dataflow';
import { type Binding, type Match, Matcher } from './match';
import { isVector } from '../ir/vectors';
import { intBits, laneBits } from './widths';

export interface MachineOperation extends Cost {
  /** The instruction that it is named after and that decides its class. Its id is the operation's. */
  readonly main: Instruction;
  /** In the order in which they run. */
  readonly instructions: readonly Instruction[];
  /** The rule that gave it its class, if one did. */
  readonly match?: Match;
  /** The ids of those of its instructions that only rename what a register holds. */
  readonly free: readonly string[];
}

/** By an instruction's id, how many of its optional matches to pass over. */
export type PassedOver = ReadonlyMap<string, number>;

const readsLess = (binding: Binding): boolean => binding.asScalar || binding.bitsRead !== undefined;

/**
 * The extensions and splats that nobody needs, because each reader takes the narrow value or the scalar as it is: a
 * 16 x 16 multiply, or a vector times a scalar.
 */
function unreadWidenings(matches: readonly Match[], flow: Dataflow): Set<string> {
  const extendsFrom = (source: Instruction, bits: number): boolean =>
    (source.opcode === 'sext' || source.opcode === 'zext') &&
    (isVector(source)
      ? laneBits(source.operands[0]) === bits || flow.isFree(source)
      : intBits(source.operands[0]) === bits || flow.extensions.free.has(source.id));
  const narrowReads = new Map<Instruction, number>();
  for (const { bindings } of matches.filter((match) => match.bindings.some(readsLess)))
    for (const { value, bitsRead, asScalar } of bindings) {
      const source = flow.sourceOf(value);
      if (source && (asScalar || (bitsRead !== undefined && extendsFrom(source, bitsRead))))
        narrowReads.set(source, (narrowReads.get(source) ?? 0) + 1);
    }
  return new Set(
    [...narrowReads].flatMap(([source, count]) => (count === flow.usersOf(source).length ? source.id : [])),
  );
}

/** An instruction of the body, and where the cover in hand has put it. */
interface Node {
  readonly instruction: Instruction;
  readonly isCast: boolean;
  /** The access that does this address arithmetic itself. */
  absorber?: Node;
  /** Its first match, or null if it has none. It is the same in every cover. */
  favourite?: Match | null;
  match?: Match;
  /** What it cost in the last cover, and with which match. */
  priced?: { readonly match: Match | undefined; readonly cost: Cost };
  /** The instruction whose operation it joins. */
  host?: Node;
  isFree: boolean;
  operation?: Omit<MachineOperation, 'instructions' | 'free'> & {
    instructions: Instruction[];
    free: string[];
  };
}

const mainOf = (node: Node): Node => {
  let main = node;
  while (main.host) main = main.host;
  return main;
};

/** One body can be covered many times, with other matches passed over. */
export class Coverer {
  private readonly flow: Dataflow;
  private readonly matcher: Matcher;
  private readonly nodes: readonly Node[];
  private readonly hasCasts: boolean;
  private readonly byId = new Map<string, Node>();

  /** `absorbedBy` names the address arithmetic that accesses do themselves; `costless` is the hardware's loop end. */
  constructor(
    fn: Func,
    loop: SimpleLoop,
    private readonly context: PassContext,
    absorbedBy: ReadonlyMap<string, string>,
    costless: readonly Instruction[],
  ) {
    const flow = (this.flow = new Dataflow(fn, loop, context.machine));
    this.nodes = bodyOf(loop)
      .filter((each) => !isPhi(each) && !costless.includes(each))
      .map((instruction) => {
        const isCast = flow.isFree(instruction);
        const node: Node = {
          instruction,
          isCast,
          isFree: isCast,
          absorber: undefined,
          favourite: undefined,
          match: undefined,
          priced: undefined,
          host: undefined,
          operation: undefined,
        };
        this.byId.set(instruction.id, node);
        return node;
      });
    this.hasCasts = this.nodes.some(({ isCast }) => isCast);
    absorbedBy.forEach((access, id) => {
      const node = this.byId.get(id);
      if (node) node.absorber = this.byId.get(access);
    });
    // What lies inside a match has one reader, so no other match can have taken it.
    this.matcher = new Matcher(
      context.machine.rules,
      flow,
      ({ id }) => absorbedBy.has(id) || !this.byId.has(id),
    );
  }

  /** What the operations of a cover would cost, without making them. */
  timings(passedOver: PassedOver): OperationClass[] {
    const unread = this.group(passedOver);
    return this.nodes.filter(({ host }) => !host).map((node) => this.costOf(node, unread).timing);
  }

  cover(passedOver: PassedOver): MachineOperation[] {
    const { nodes } = this;
    const unread = this.group(passedOver);
    const operations: MachineOperation[] = [];
    nodes.forEach((node) => {
      if (node.host) return;
      const main = node.instruction;
      const match = node.isFree ? undefined : node.match;
      const instructions: Instruction[] = [];
      const free: string[] = [];
      const { className, timing, repeats } = this.costOf(node, unread);
      operations.push((node.operation = { main, instructions, free, match, className, timing, repeats }));
    });
    nodes.forEach((node) => {
      const { operation } = mainOf(node);
      if (!operation) return;
      operation.instructions = grown(operation.instructions, node.instruction);
      if (node.isFree) operation.free.push(node.instruction.id);
    });
    return operations;
  }

  /** Gives each node its match or its host. Returns the widenings that nobody reads. */
  private group(passedOver: PassedOver): ReadonlySet<string> {
    const { nodes, flow } = this;
    nodes.forEach((node) => {
      node.host = node.absorber;
      node.match = undefined;
      node.isFree = node.isCast;
    });
    const unread = unreadWidenings(this.munch(passedOver), flow);
    for (const id of unread) {
      const node = this.byId.get(id);
      if (node) node.isFree = true;
    }
    if (unread.size > 0 || this.hasCasts)
      for (const node of nodes.filter(({ isFree }) => isFree)) node.host = this.hostOfFree(node) ?? node.host;
    return unread;
  }

  private costOf(node: Node, unread: ReadonlySet<string>): Cost {
    if (node.isFree) return NO_COST;
    const { instruction, match, priced } = node;
    // Only a vector's cost can depend on the rest of the cover.
    if (priced && priced.match === match && !this.context.machine.vectors) return priced.cost;
    const cost = costOf(this.context, instruction, match, this.flow, unread);
    node.priced = { match, cost };
    return cost;
  }

  private munch(passedOver: PassedOver): Match[] {
    const matches: Match[] = [];
    for (let index = this.nodes.length - 1; index >= 0; index--) {
      const root = this.nodes[index];
      if (root.host || root.isCast) continue;
      const match = this.matchAt(root, passedOver.get(root.instruction.id) ?? 0);
      if (!match) continue;
      matches.push((root.match = match));
      for (let inner = 1; inner < match.covered.length; inner++) {
        const node = this.byId.get(match.covered[inner].id);
        if (node) node.host = root;
      }
    }
    return matches;
  }

  private matchAt(root: Node, passedOver: number): Match | undefined {
    if (passedOver === Infinity) return undefined;
    if (passedOver > 0) return this.matcher.matchAt(root.instruction, passedOver);
    if (root.favourite === undefined) root.favourite = this.matcher.matchAt(root.instruction, 0) ?? null;
    return root.favourite ?? undefined;
  }

  /** Its producer. A free cast of a phi has none to join, so it joins its reader if it has only one. */
  private hostOfFree({ instruction }: Node): Node | undefined {
    const source = renamedOperand(instruction);
    const producer = source.kind === 'local' ? this.byId.get(source.id) : undefined;
    const users = this.flow.usersOf(instruction);
    const reader = users.length === 1 ? this.byId.get(users[0].id) : undefined;
    return producer ?? (reader?.isFree ? undefined : reader);
  }
}
