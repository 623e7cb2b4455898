/** Tests and counts as the source might have written them. */
import type { Arithmetic } from '../../analysis/arithmetic';
import type { LoopFacts } from '../../analysis/loop-facts';
import * as P from '../../analysis/polynomial';
import type { TripCount } from '../../analysis/trip-count';
import { type Block, terminatorOf } from '../../ir/module';
import { NEGATED } from '../../ir/predicates';
import { type Value, valueKey } from '../../ir/values';

const MAX_DEPTH = 4;
const RELATIONS: Readonly<Record<string, string>> = {
  eq: '==',
  ne: '!=',
  lt: '<',
  le: '<=',
  gt: '>',
  ge: '>=',
};
const OPERATORS: Readonly<Record<string, string>> = {
  add: '+',
  sub: '-',
  mul: '*',
  and: '&',
  or: '|',
  shl: '<<',
  lshr: '>>',
  ashr: '>>',
  udiv: '/',
  sdiv: '/',
};

const relation = (predicate: string): string => RELATIONS[predicate.slice(-2)] ?? predicate;

function valueText(arithmetic: Arithmetic, value: Value, depth = 0): string {
  if (value.kind === 'int' || value.kind === 'float') return String(value.value);
  if (value.kind !== 'local') return valueKey(value);
  const instruction = arithmetic.definitionOf(value);
  if (!instruction || depth >= MAX_DEPTH) return instruction?.variable ?? value.id;
  if (instruction.variable !== undefined) return instruction.variable;
  const { opcode, operands } = instruction;
  const operand = (index: number, deeper = 1): string =>
    valueText(arithmetic, operands[index], depth + deeper);
  if (opcode === 'sext' || opcode === 'zext' || opcode === 'trunc') return operand(0, 1 / MAX_DEPTH);
  if (opcode === 'icmp' || opcode === 'fcmp')
    return `${operand(0)} ${relation(instruction.predicate)} ${operand(1)}`;
  if (opcode === 'load') {
    const address = arithmetic.definitionOf(operands[0]);
    if (address?.opcode !== 'getelementptr' || address.operands.length !== 2) return `*${operand(0)}`;
    const [base, index] = address.operands.map((each) => valueText(arithmetic, each, depth + 1));
    return `${base}[${index}]`;
  }
  return opcode in OPERATORS && depth < 2
    ? `(${operand(0, 2)} ${OPERATORS[opcode]} ${operand(1, 2)})`
    : value.id;
}

/** The condition on which an exiting block stays in its loop. */
export function stayText({ induction: { arithmetic }, loop }: LoopFacts, block: Block): string {
  const { opcode, operands, targets } = terminatorOf(block);
  const text = valueText(arithmetic, operands[0]);
  if (opcode !== 'br') return `switch (${text})`;
  if (loop.labels.has(targets[0])) return text;
  const test = arithmetic.definitionOf(operands[0]);
  if (test?.opcode !== 'icmp') return `!(${text})`;
  const [left, right] = test.operands.map((each) => valueText(arithmetic, each, 1));
  return `${left} ${relation(NEGATED[test.predicate])} ${right}`;
}

function sumText(arithmetic: Arithmetic, sum: P.Polynomial): string {
  const rank = ({ coefficient, atoms }: P.Term): number =>
    atoms.length === 0 ? 2 : Number(coefficient < 0n);
  const terms = P.termsOf(sum)
    .sort((a, b) => rank(a) - rank(b))
    .map(({ coefficient, atoms }) => {
      const size = P.magnitude(coefficient);
      const factors = atoms.map(({ value }) => valueText(arithmetic, value, 1));
      const product = (size === 1n && atoms.length > 0 ? factors : [size, ...factors]).join(' * ');
      return `${coefficient < 0n ? '-' : '+'} ${product}`;
    });
  return terms.join(' ').replace(/^\+ /, '') || '0';
}

/** `(n + 7) & -8`, the bound of a vector loop, is n rounded up to whole vectors. Returns n. */
function roundedUp(arithmetic: Arithmetic, sum: P.Polynomial, stride: bigint): P.Polynomial | undefined {
  const [term, ...others] = P.termsOf(sum);
  if (others.length > 0 || term?.coefficient !== 1n || term.atoms.length !== 1) return undefined;
  const rounding = arithmetic.definitionOf(term.atoms[0].value);
  const mask = rounding?.opcode === 'and' ? rounding.operands[1] : undefined;
  if (!rounding || mask?.kind !== 'int' || mask.value !== -stride) return undefined;
  return P.subtract(arithmetic.read(rounding.operands[0], 'modular'), P.constant(stride - 1n));
}

export function countText(
  arithmetic: Arithmetic,
  { exact, type, distance, stride, firstTest }: TripCount,
): string {
  if (exact !== undefined) return String(exact);
  const extra = firstTest ? 2n : 1n;
  const span = P.wrap(P.add(distance, P.constant(extra * stride)), type.bits);
  const elements = roundedUp(arithmetic, span, stride);
  const text = sumText(arithmetic, elements ?? span);
  const divided = `${text.includes(' ') ? `(${text})` : text} / ${stride}`;
  const quotient = stride === 1n ? text : elements ? `⌈${divided}⌉` : divided;
  return firstTest ? `max(${quotient}, 1)` : quotient;
}
