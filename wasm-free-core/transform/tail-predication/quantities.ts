/** Puts the numbers behind a mask into the source's words. */
import type { LoopFacts } from '../../analysis/loop-facts';
import * as P from '../../analysis/polynomial';
import { type Value, isLocal, valueKey } from '../../ir/values';
import type { MaskQuantity } from './trace';

export function nameOf({ fn, induction }: LoopFacts, value: Value): string {
  if (value.kind === 'int') return String(value.value);
  if (value.kind !== 'local') return valueKey(value);
  const source =
    induction.arithmetic.definitionOf(value) ?? fn.parameters.find(({ id }) => isLocal(value, id));
  return source?.variable ?? value.id;
}

export function quantityOf(facts: LoopFacts, polynomial: P.Polynomial): MaskQuantity {
  const constant = P.asConstant(polynomial);
  if (constant !== undefined) {
    const value = Number(BigInt.asUintN(32, constant));
    return { text: String(value), value };
  }
  const terms = P.termsOf(polynomial)
    .sort((a, b) => b.atoms.length - a.atoms.length || Number(b.coefficient - a.coefficient))
    .map(({ coefficient, atoms }) => {
      const size = P.magnitude(coefficient);
      const factors = atoms.map(({ value }) => nameOf(facts, value));
      return `${coefficient < 0n ? '−' : '+'} ${(size === 1n && atoms.length > 0 ? factors : [size, ...factors]).join(' × ')}`;
    });
  return { text: terms.join(' ').replace(/^\+ /, '') };
}
