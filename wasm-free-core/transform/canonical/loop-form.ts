/** Gives every loop a preheader, one latch, and exit blocks that only the loop can reach. */
import { findLoops } from '../../analysis/loops';
import { jump, phi } from '../../ir/builder';
import { type Cfg, buildCfg } from '../../ir/cfg';
import { retarget } from '../../ir/edit';
import { type Instruction, isPhi } from '../../ir/instructions';
import type { Block, Func } from '../../ir/module';
import { Names } from '../../ir/names';
import { type Value, local, valueKey } from '../../ir/values';

/** Edges from `sources` to `target` that should pass through a block of their own. */
interface Funnel {
  readonly role: 'preheader' | 'latch' | 'exit';
  readonly target: Block;
  readonly sources: ReadonlySet<string>;
}

function missingFunnels(cfg: Cfg): Funnel[] {
  const funnels = new Map<Block, Funnel>();
  const want = (role: Funnel['role'], target: Block, sources: readonly string[]): void => {
    if (!funnels.has(target)) funnels.set(target, { role, target, sources: new Set(sources) });
  };
  for (const { header, labels, preheader, exits } of findLoops(cfg)) {
    const inside = (label: string): string[] =>
      cfg.predecessors(label).filter((source) => labels.has(source));
    if (!preheader)
      want(
        'preheader',
        header,
        cfg.predecessors(header.label).filter((source) => !labels.has(source)),
      );
    if (inside(header.label).length > 1) want('latch', header, inside(header.label));
    for (const { to } of exits)
      if (inside(to).length < cfg.predecessors(to).length) want('exit', cfg.block(to), inside(to));
  }
  return [...funnels.values()];
}

function addFunnel(fn: Func, cfg: Cfg, names: Names, { role, target, sources }: Funnel): void {
  const label = names.fresh(role === 'exit' ? 'loop.exit' : `${target.label}.${role}`);
  const merges: Instruction[] = [];
  target.instructions = target.instructions.map((instruction) => {
    if (!isPhi(instruction)) return instruction;
    const incoming = instruction.operands.map((value, index): [Value, string] => [
      value,
      instruction.sources[index],
    ]);
    const diverted = incoming.filter(([, source]) => sources.has(source));
    let [[value]] = diverted;
    if (diverted.some(([other]) => valueKey(other) !== valueKey(value))) {
      merges.push({
        ...phi(names.fresh(instruction.id), instruction.type, diverted),
        variable: instruction.variable,
      });
      value = local(merges[merges.length - 1]);
    }
    const kept = incoming.filter(([, source]) => !sources.has(source));
    return { ...instruction, ...phi(instruction.id, instruction.type, [[value, label], ...kept]) };
  });
  for (const source of sources) retarget(cfg.block(source), target.label, label);
  const lastSource = fn.blocks.findLastIndex((block) => sources.has(block.label));
  const position = role === 'preheader' ? fn.blocks.indexOf(target) : lastSource + 1;
  fn.blocks.splice(position, 0, { label, instructions: [...merges, jump(names.fresh('br'), target.label)] });
}

/** Returns how many blocks it added. */
export function simplifyLoops(fn: Func): number {
  const names = new Names(fn);
  let added = 0;
  for (;;) {
    const cfg = buildCfg(fn);
    // One funnel for each target in a round: a second would be planned on edges that the first has moved.
    const funnels = missingFunnels(cfg);
    if (funnels.length === 0) return added;
    for (const funnel of funnels) addFunnel(fn, cfg, names, funnel);
    added += funnels.length;
  }
}
