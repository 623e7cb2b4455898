// Which of a function's values have a say in whether a loop is left.
import type { Loop } from '../analysis/loops';
import type { Cfg } from '../ir/cfg';
import { type Instruction, isPhi } from '../ir/instructions';
import { type Block, phisOf, terminatorOf } from '../ir/module';
import { local, valueKey } from '../ir/values';
import type { Definition, Flow } from './flow';

export interface ExitSources {
  /** The exits, and all that their conditions are computed from. */
  readonly deciding: ReadonlySet<Definition>;
  /** Those of them that reach an exit from the iteration before. */
  readonly carried: ReadonlySet<Definition>;
  /** The same for the branches that choose whether an exit is reached, or which value it tests. */
  readonly guarding: ReadonlySet<Definition>;
}

function behind(flow: Flow, blocks: readonly Block[]): Set<Definition> {
  const branches = blocks.map(terminatorOf);
  return new Set([...branches, ...flow.sources(branches.flatMap(({ operands }) => operands))]);
}

export function exitSources(flow: Flow, cfg: Cfg, loop: Loop): ExitSources {
  const exiting = loop.exits.map(({ from }) => from);
  const deciding = behind(flow, exiting);
  const used = loop.blocks.flatMap((block) => block.instructions).filter((each) => deciding.has(each));
  const cells = new Set(
    used.flatMap(({ opcode, operands }) => (opcode === 'load' ? valueKey(operands[0]) : [])),
  );
  const writesCell = ({ opcode, operands }: Instruction): boolean =>
    opcode === 'store' && cells.has(valueKey(operands[1]));
  const leading = new Set([
    ...exiting,
    ...loop.blocks.filter(({ instructions }) => instructions.some(writesCell)),
    ...used
      .filter(isPhi)
      .flatMap(({ sources }) => sources.filter((label) => loop.labels.has(label)).map(cfg.block)),
  ]);
  // Back to where every iteration passes.
  for (const { label } of leading)
    if (!loop.latches.every((latch) => cfg.dominates(label, latch.label)))
      for (const source of cfg.predecessors(label))
        if (loop.labels.has(source)) leading.add(cfg.block(source));
  const phis = phisOf(loop.header).filter((phi) => deciding.has(phi));
  return { deciding, carried: flow.sources(phis.map(local)), guarding: behind(flow, [...leading]) };
}
