/**
 * Operand-tree forwarding, after Polly's ForwardOpTree. Where one statement of a loop body reads a scalar that
 * another made, the instructions that compute it are run again at the front of the reader.
 *
 * Invariant: a copy gives the same value as its original. Its operands are leaves or copies, and if it reads memory,
 * no path from the original to the copy may write that cell.
 *
 * Polly knows the contents of memory as polyhedral relations over a whole loop nest. We look at one iteration of an
 * innermost loop, and test each write on the way.
 */
import { Arithmetic } from '../../analysis/arithmetic';
import { Induction } from '../../analysis/induction';
import { type Loop, type SimpleLoop, bodyOf, findLoops } from '../../analysis/loops';
import type { Remark } from '../../diagnostics';
import { type Cfg, buildCfg } from '../../ir/cfg';
import { instructionsOf, usersIn } from '../../ir/edit';
import { type Func, copyFunction, terminatorOf } from '../../ir/module';
import { Names } from '../../ir/names';
import { Cells } from '../canonical/cells';
import type { IrPass, PassContext } from '../pass';
import { Account, type LoopWork } from './account';
import { crossingsOf, forwardTrees, sweep } from './forward';
import { KnownCells } from './known-cells';
import { forwardEdges, hasAffineBranch, splitIntoStatements } from './statements';
import { Trees } from './trees';

const MAX_BLOCKS = 256;

const leftAlone = ({ header }: Loop, why: string, span = header.span): Remark => ({
  message: `The loop at ${header.label} is left alone: ${why}.`,
  span,
});

/** Returns what works on one loop of the function, or says why there is nothing to do. */
function forwarderFor(fn: Func, cfg: Cfg, context: PassContext): (loop: SimpleLoop) => LoopWork | Remark {
  const arithmetic = new Arithmetic(fn, context.module.layout);
  const [cells, names, users] = [new Cells(fn, context), new Names(fn), usersIn(instructionsOf(fn))];
  const ignoreWrites = context.options.mistakes?.includes('forward-load-anyway') ?? false;
  return (loop) => {
    if (loop.blocks.length > MAX_BLOCKS) return leftAlone(loop, `it has more than ${MAX_BLOCKS} blocks`);
    const induction = new Induction(arithmetic, loop);
    const edges = forwardEdges(induction);
    if (!edges) return leftAlone(loop, 'its body has a cycle with more than one way in');
    const exit = loop.exits.find(({ from }) => !hasAffineBranch(induction, from));
    if (exit)
      return leftAlone(
        loop,
        'this exit is not an affine test of its counters, and no region can hold a way out',
        terminatorOf(exit.from).span,
      );

    const statements = splitIntoStatements(cfg, induction, edges);
    const crossings = crossingsOf(induction, statements);
    if (crossings.length === 0) return leftAlone(loop, 'no scalar crosses between its statements');
    const inside = new Set(bodyOf(loop).map(({ id }) => id));
    const isReadOutside = (id: string): boolean =>
      users.get(id)?.some((user) => !inside.has(user.id)) ?? false;
    const trees = new Trees(cfg, induction, new KnownCells(cells, loop, edges), ignoreWrites);
    const decisions = forwardTrees(statements, crossings, trees, names);
    const isEdited = decisions.some(({ obstacle }) => !obstacle);
    return {
      loop,
      statements: statements.map(({ blocks }) => blocks.map(({ label }) => label)),
      decisions,
      swept: isEdited ? sweep(induction, statements, isReadOutside) : [],
    };
  };
}

/** The first five are Polly's, and like Polly's they take no account of the sweep. */
function statisticsOf(works: readonly LoopWork[]): Record<string, number> {
  const forwarded = works.map(({ decisions }) => decisions.filter(({ obstacle }) => !obstacle));
  const copies = forwarded.flat().flatMap((decision) => decision.copies);
  const others = copies.filter(({ node }) => node.original.opcode !== 'load');
  const reloads = others.filter(({ node }) => node.how === 'reload').length;
  return {
    treesForwarded: forwarded.flat().length,
    instructionsCopied: others.length - reloads,
    loadsForwarded: copies.length - others.length,
    statementsChanged: forwarded.flatMap((decisions) => [...new Set(decisions.map(({ to }) => to))]).length,
    reloads,
    instructionsSwept: works.flatMap(({ swept }) => swept).length,
  };
}

const hasStatements = (loop: Loop): loop is Loop & { preheader: SimpleLoop['preheader'] } =>
  loop.innermost && loop.blocks.length > 1 && loop.preheader !== undefined && loop.latches.length === 1;

export const forwardOpTree: IrPass = {
  name: 'forward-op-tree',
  run(fn, context) {
    const cfg = buildCfg(fn);
    const loops = findLoops(cfg).filter(hasStatements);
    if (loops.length === 0) {
      const message = 'No loop has more than one statement, so no scalar crosses between two.';
      return { changed: false, stats: statisticsOf([]), remarks: [{ message }] };
    }
    const before = copyFunction(fn);
    const forward = forwarderFor(fn, cfg, context);
    const outcomes = loops.map((loop) => forward({ ...loop, latch: loop.latches[0] }));
    const works = outcomes.filter((outcome) => 'decisions' in outcome);
    const accounts = works.map((work) => new Account(before, context.module.layout, work));
    const stats = statisticsOf(works);
    return {
      changed: stats.treesForwarded > 0,
      stats,
      remarks: [
        ...accounts.flatMap((account) => account.remarks()),
        ...outcomes.filter((outcome) => 'message' in outcome),
      ],
      trace: () => ({ pass: 'forward-op-tree', loops: accounts.map((account) => account.trace()) }),
    };
  },
};
