/**
 * Moves a loop's test from the top to the bottom: `while (c) body` becomes `if (c) do body while (c)`.
 *
 * The header is copied into the preheader to test the first iteration. What is left of it is only ever reached from
 * the latch, so the two merge, and the block after the test becomes the header.
 */
import { type Loop, findLoops } from '../../analysis/loops';
import { type Cfg, buildCfg, successorsOf } from '../../ir/cfg';
import { addSource, filterSources, setTerminator, substitute } from '../../ir/edit';
import { incomingValue, isPhi, isTerminator } from '../../ir/instructions';
import { type Block, type Func, terminatorOf } from '../../ir/module';
import { Names } from '../../ir/names';
import { SsaVariable, reconnectUses } from '../../ir/ssa';
import { type Value, local } from '../../ir/values';

/** A header much larger than a test is not worth copying. */
const MAX_HEADER = 64;

function isTopTested({ header, latches: [latch], exits }: Loop): boolean {
  const leaves = (block: Block): boolean => exits.some(({ from }) => from === block);
  const canCopy =
    header.instructions.length <= MAX_HEADER &&
    header.instructions.every(({ opcode }) => opcode !== 'alloca');
  return leaves(header) && !leaves(latch) && terminatorOf(header).opcode === 'br' && canCopy;
}

/** Each of the header's values now has two definitions, and every use outside it gets the one that reaches it. */
function mendUses(
  fn: Func,
  names: Names,
  header: Block,
  preheader: Block,
  copies: ReadonlyMap<string, Value>,
): void {
  const cfg = buildCfg(fn);
  const variables = new Map<string, SsaVariable>();
  for (const instruction of header.instructions) {
    const copy = copies.get(instruction.id);
    if (!copy) continue;
    const variable = new SsaVariable(cfg, names, {
      ...instruction,
      id: instruction.variable ?? (isPhi(instruction) ? instruction.id : 'tmp'),
    });
    variable.assign(preheader.label, copy);
    variable.assign(header.label, local(instruction));
    variables.set(instruction.id, variable);
  }
  reconnectUses(fn.blocks, variables, header);
}

function rotate(
  fn: Func,
  cfg: Cfg,
  names: Names,
  { header, latches: [latch] }: Loop,
  preheader: Block,
): void {
  const copies = new Map<string, Value>();
  preheader.instructions.pop();
  for (const instruction of header.instructions) {
    if (isPhi(instruction)) {
      copies.set(instruction.id, incomingValue(instruction, preheader.label));
      continue;
    }
    const copy = { ...substitute(instruction, copies), id: names.fresh(`${instruction.id}.first`) };
    preheader.instructions.push(isTerminator(copy) ? { ...copy, metadata: undefined } : copy);
    if (copy.type.kind !== 'void') copies.set(instruction.id, local(copy));
  }
  for (const target of successorsOf(header))
    addSource(cfg.block(target), preheader.label, (phi) => incomingValue(phi, header.label));
  filterSources(header, (source) => source !== preheader.label);
  // The loop's pragmas hang on its back edge, which is now the header's branch.
  const test = terminatorOf(header);
  setTerminator(header, { ...test, metadata: { ...test.metadata, ...terminatorOf(latch).metadata } });
  mendUses(fn, names, header, preheader, copies);
}

/** The loops must be in simple form, and are not afterwards. Returns how many it rotated. */
export function rotateLoops(fn: Func): number {
  const names = new Names(fn);
  const headers = findLoops(buildCfg(fn))
    .filter(isTopTested)
    .map(({ header }) => header);
  let rotated = 0;
  for (const header of headers) {
    const cfg = buildCfg(fn);
    const loop = findLoops(cfg).find((each) => each.header === header);
    if (!loop?.preheader || !isTopTested(loop)) continue;
    rotate(fn, cfg, names, loop, loop.preheader);
    rotated++;
  }
  return rotated;
}
