/** Decides whether the tree of instructions behind a value can be run again at the front of a later statement. */
import type { Induction } from '../../analysis/induction';
import type { Cfg } from '../../ir/cfg';
import { isSpeculatable } from '../../ir/edit';
import { type Access, type Instruction, isPhi } from '../../ir/instructions';
import { isCounterCall } from '../../ir/intrinsics';
import type { Block } from '../../ir/module';
import { type KnownCells, isPlain } from './known-cells';
import { isLeaf } from './statements';

/** An instruction that several branches of a tree share counts, and is copied, once. */
export const MAX_TREE = 32;
const MAX_STORES_TRIED = 8;

export type TreeNode =
  | { readonly how: 'copy'; readonly original: Instruction }
  /** `past` is the write that should have forbidden it. */
  | { readonly how: 'load'; readonly original: Instruction; readonly past?: Instruction }
  | { readonly how: 'reload'; readonly original: Instruction; readonly store: Access };

export type Obstacle =
  | { readonly why: 'phi' | 'effect' | 'size' | 'distance'; readonly at: Instruction }
  | { readonly why: 'write'; readonly at: Instruction; readonly write: Instruction };

export interface Tree {
  /** Operands before their users. With an obstacle, the way down to it instead. */
  readonly nodes: readonly TreeNode[];
  readonly obstacle?: Obstacle;
}

/** Two freezes of one poison value may differ, and a hardware loop's counter counts its calls. */
const isRepeatable = (instruction: Instruction): boolean =>
  isSpeculatable(instruction) && instruction.opcode !== 'freeze' && !isCounterCall(instruction);

export class Trees {
  /** By the id of the value that they store. */
  private readonly stores = new Map<string, { store: Access; label: string }[]>();

  constructor(
    private readonly cfg: Cfg,
    private readonly induction: Induction,
    private readonly cells: KnownCells,
    private readonly ignoreWrites: boolean,
  ) {
    for (const { label, instructions } of induction.loop.blocks)
      for (const store of instructions) {
        if (store.opcode !== 'store' || !isPlain(store, 'store')) continue;
        const [value, address] = store.operands;
        if (value.kind !== 'local' || !isLeaf(induction, address)) continue;
        const others = this.stores.get(value.id) ?? [];
        this.stores.set(value.id, [...others.slice(1 - MAX_STORES_TRIED), { store, label }]);
      }
  }

  /** `reader` is the entry of a statement that comes after the one of `root`. */
  treeOf(root: Instruction, reader: Block): Tree {
    const seen = new Set<Instruction>();
    const [finished, path]: TreeNode[][] = [[], []];
    const visit = (instruction: Instruction): Obstacle | undefined => {
      if (seen.has(instruction)) return undefined;
      if (seen.add(instruction).size > MAX_TREE) return { why: 'size', at: root };
      const node = this.nodeFor(instruction, reader);
      if ('why' in node) return node;
      path.push(node);
      for (const operand of node.how === 'reload' ? [] : instruction.operands) {
        const definition =
          !isLeaf(this.induction, operand) && this.induction.arithmetic.definitionOf(operand);
        const obstacle = definition && visit(definition);
        if (obstacle) return obstacle;
      }
      path.pop();
      finished.push(node);
      return undefined;
    };
    const obstacle = visit(root);
    return { nodes: obstacle ? path : finished, obstacle };
  }

  private nodeFor(original: Instruction, reader: Block): TreeNode | Obstacle {
    if (isRepeatable(original)) return { how: 'copy', original };
    if (!isPlain(original, 'load'))
      return this.reload(original, reader) ?? { why: isPhi(original) ? 'phi' : 'effect', at: original };
    const write = this.cells.writeBetween(original, reader);
    if (!write) return { how: 'load', original };
    const reload = this.reload(original, reader);
    if (reload) return reload;
    if (write === 'too-many') return { why: 'distance', at: original };
    return this.ignoreWrites ? { how: 'load', original, past: write } : { why: 'write', at: original, write };
  }

  /** What cannot be repeated can still be read back from a cell into which every path to the reader has put it. */
  private reload(original: Instruction, reader: Block): TreeNode | undefined {
    const found = this.stores
      .get(original.id)
      ?.findLast(
        ({ store, label }) =>
          label !== reader.label &&
          this.cfg.dominates(label, reader.label) &&
          !this.cells.writeBetween(store, reader),
      );
    return found && { how: 'reload', original, store: found.store };
  }
}
