/**
 * Algebra for rounding to a whole number of vectors, modulo 2^32.
 *
 * Compilers round in many ways: `x & -4`, `x >> 2 << 2`, `x / 4 * 4`, `x - x % 4`. Each is x less its remainder.
 * With remainders as atoms, named by what they are the remainder of, all these become the same polynomial.
 */
import type { Arithmetic } from '../../analysis/arithmetic';
import * as P from '../../analysis/polynomial';
import type { Instruction } from '../../ir/instructions';
import { I32 } from '../../ir/types';
import { type Value, poison } from '../../ir/values';

const MAX_DEPTH = 16;

/** The constant that an instruction divides by, without sign. */
export function divisorOf({ opcode, operands: [, right] }: Instruction): bigint | undefined {
  if ((opcode !== 'udiv' && opcode !== 'lshr') || right.kind !== 'int' || right.value <= 0n) return undefined;
  if (opcode === 'udiv') return right.value;
  return right.value < right.type.bits ? 1n << right.value : undefined;
}

export const isWord = ({ type }: Value): boolean => type.kind === 'int' && type.bits === I32.bits;

export class Rounding {
  /** For each remainder atom, something that is congruent to it modulo the lanes. */
  private readonly dividends = new Map<string, P.Polynomial>();
  private readonly operands = new Map<Instruction, P.Polynomial>();
  private depth = 0;

  /** `lanes` is a power of two. `greatest` limits a value that is read without sign. */
  constructor(
    private readonly arithmetic: Arithmetic,
    private readonly lanes: bigint,
    private readonly greatest: (value: Value) => bigint,
  ) {}

  /** The same number, with every rounding that we know written as a remainder. */
  expand(polynomial: P.Polynomial): P.Polynomial {
    const terms = P.termsOf(polynomial).flatMap((term) => {
      const expanded = this.expandTerm(term);
      return expanded ? P.termsOf(expanded) : term;
    });
    return P.wrap(P.fromTerms(terms), I32.bits);
  }

  /** Of an expanded polynomial, divided by the lanes. */
  remainder(polynomial: P.Polynomial): P.Polynomial {
    const congruent = P.termsOf(polynomial).flatMap((term) => {
      const dividend = term.atoms.length === 1 && this.dividends.get(term.atoms[0].key);
      if (dividend) return P.termsOf(P.scale(dividend, term.coefficient));
      return term.atoms.some(({ value }) => this.clearsLowBits(value)) ? [] : term;
    });
    const residue = P.fromTerms(
      P.termsOf(P.fromTerms(congruent)).map((term) => ({
        ...term,
        coefficient: term.coefficient & (this.lanes - 1n),
      })),
    );
    if (P.asConstant(residue) !== undefined) return residue;
    const key = `remainder(${P.polynomialKey(residue)})`;
    this.dividends.set(key, residue);
    return P.fromTerms([{ coefficient: 1n, atoms: [{ key, value: poison(I32), signed: false }] }]);
  }

  roundDown(polynomial: P.Polynomial): P.Polynomial {
    return P.subtract(polynomial, this.remainder(polynomial));
  }

  private clearsLowBits(value: Value): boolean {
    const instruction = this.arithmetic.definitionOf(value);
    const mask = instruction?.opcode === 'and' ? instruction.operands[1] : undefined;
    return mask?.kind === 'int' && mask.value % this.lanes === 0n;
  }

  private expandTerm({ coefficient, atoms }: P.Term): P.Polynomial | undefined {
    const instruction =
      atoms.length === 1 && isWord(atoms[0].value) && this.arithmetic.definitionOf(atoms[0].value);
    if (!instruction || this.depth >= MAX_DEPTH) return undefined;
    const { lanes } = this;
    const { opcode, operands } = instruction;
    const [left, right] = operands;
    if (right?.kind !== 'int') return undefined;
    if (divisorOf(instruction) === lanes && coefficient % lanes === 0n)
      return P.scale(this.roundDown(this.operandOf(instruction)), coefficient / lanes);
    if ((opcode === 'urem' && right.value === lanes) || (opcode === 'and' && right.value === lanes - 1n))
      return P.scale(this.remainder(this.operandOf(instruction)), coefficient);
    if (opcode === 'and' && this.onlyRounds(left, right.value))
      return P.scale(this.roundDown(this.operandOf(instruction)), coefficient);
    return undefined;
  }

  /** LLVM drops from a mask the high bits that it knows to be 0, so -4 may come as 0x7ffffffc. */
  private onlyRounds(value: Value, mask: bigint): boolean {
    const kept = mask + this.lanes - 1n;
    if (kept === -1n) return true;
    return mask > 0n && (kept & (kept + 1n)) === 0n && this.greatest(value) <= kept;
  }

  private operandOf(instruction: Instruction): P.Polynomial {
    this.depth++;
    const operand =
      this.operands.get(instruction) ?? this.expand(this.arithmetic.read(instruction.operands[0], 'modular'));
    this.depth--;
    this.operands.set(instruction, operand);
    return operand;
  }
}
