/** Puts what became of each operation into the source's words. */
import type { LoopFacts } from '../../analysis/loop-facts';
import { accessOf } from '../../ir/access';
import { definitionsIn } from '../../ir/edit';
import type { Instruction } from '../../ir/instructions';
import { intrinsicOf } from '../../ir/intrinsics';
import { OPCODES } from '../../ir/opcodes';
import { comparisonSymbol } from '../../naming/spelling';
import { Wording } from '../../naming/wording';
import type { Plan } from './legality';
import { cellsOf } from './memory';
import type { VectorizeOperation } from './trace';

function signOf(instruction: Instruction): string {
  if (instruction.opcode === 'icmp' || instruction.opcode === 'fcmp')
    return comparisonSymbol(instruction.predicate);
  const { symbol, noun } = OPCODES[instruction.opcode];
  return instruction.opcode === 'select'
    ? '?:'
    : (symbol ?? intrinsicOf(instruction)?.replace(/^[su](min|max)$/, '$1') ?? noun);
}

/** Changes of integer width are left out: a load or a store does them on the way. */
export function operationsOf(plan: Plan, wording: Wording, widened: LoopFacts): VectorizeOperation[] {
  const { facts, lanes, body, work, reductions } = plan;
  const vectorWording = new Wording(widened);
  const [scalars, vectors] = [facts, widened].map(({ loop }) => definitionsIn(loop.header.instructions));
  const everywhere = (text: string): string[] => Array.from({ length: lanes }, () => text);
  const lanewise = work.flatMap((instruction): VectorizeOperation[] => {
    const { id, opcode, span } = instruction;
    const [access, vector] = [accessOf(instruction), vectors.get(id)];
    if (!vector || ['phi', 'trunc', 'sext', 'zext'].includes(opcode)) return [];
    return [
      {
        kind: access ? (access.writes ? 'store' : 'load') : 'compute',
        scalar: wording.action(scalars.get(id) ?? instruction),
        vector: vectorWording.action(vector),
        lanes: access ? cellsOf(facts, wording, access, lanes) : everywhere(signOf(instruction)),
        guarded: body.guards.has(id),
        span,
      },
    ];
  });
  const folded = reductions.flatMap(({ phi, fold, terms }) =>
    terms.map(({ link, value, subtracted, conditions }): VectorizeOperation => {
      const sign = fold.replace(/^f?add$/, subtracted ? '-' : '+').replace(/^[su](min|max)$/, '$1');
      const name = wording.brief({ kind: 'local', id: phi.id, type: phi.type });
      return {
        kind: 'reduce',
        scalar: wording.action(link),
        vector: `${name} ${sign} all active lanes`,
        lanes: everywhere(
          plan.narrowing.products.has(link.id) && !vectors.has(value.kind === 'local' ? value.id : '')
            ? `* ${sign}`
            : sign,
        ),
        guarded: conditions.length > 0,
        span: link.span,
      };
    }),
  );
  return [...lanewise, ...folded];
}
