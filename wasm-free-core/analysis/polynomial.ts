/** Integer polynomials over IR values: the language in which addresses and trip counts are compared. */
import { type Value, valueKey } from '../ir/values';

/** The integer that a value's bits stand for, read as signed or as unsigned. */
export interface Atom {
  readonly key: string;
  readonly value: Value;
  readonly signed: boolean;
}

export interface Term {
  readonly coefficient: bigint;
  /** Sorted by key. The constant term has none. */
  readonly atoms: readonly Atom[];
}

/** Its terms, by the keys of their atoms. No coefficient is 0. */
export type Polynomial = ReadonlyMap<string, Term>;

export function fromTerms(terms: Iterable<Term>): Polynomial {
  const polynomial = new Map<string, Term>();
  for (const { coefficient, atoms } of terms) {
    const key = atoms.map((atom) => atom.key).join('*');
    const total = coefficient + (polynomial.get(key)?.coefficient ?? 0n);
    if (total === 0n) polynomial.delete(key);
    else polynomial.set(key, { coefficient: total, atoms });
  }
  return polynomial;
}

export const constant = (coefficient: bigint): Polynomial => fromTerms([{ coefficient, atoms: [] }]);

export const ZERO = constant(0n);

export function variable(value: Value, signed: boolean): Polynomial {
  const key = `${signed ? 's' : 'u'}${valueKey(value)}`;
  return fromTerms([{ coefficient: 1n, atoms: [{ key, value, signed }] }]);
}

export const termsOf = (polynomial: Polynomial): Term[] => [...polynomial.values()];

export const add = (a: Polynomial, b: Polynomial): Polynomial => fromTerms([...a.values(), ...b.values()]);

export const scale = (polynomial: Polynomial, factor: bigint): Polynomial =>
  fromTerms(
    termsOf(polynomial).map(({ coefficient, atoms }) => ({ coefficient: coefficient * factor, atoms })),
  );

export const subtract = (a: Polynomial, b: Polynomial): Polynomial => add(a, scale(b, -1n));

export const multiply = (a: Polynomial, b: Polynomial): Polynomial =>
  fromTerms(
    termsOf(a).flatMap((left) =>
      termsOf(b).map((right) => ({
        coefficient: left.coefficient * right.coefficient,
        atoms: [...left.atoms, ...right.atoms].sort((x, y) => (x.key < y.key ? -1 : 1)),
      })),
    ),
  );

/** The same value modulo 2 to the `bits`, with the smallest coefficients. */
export const wrap = (polynomial: Polynomial, bits: number): Polynomial =>
  fromTerms(
    termsOf(polynomial).map((term) => ({ ...term, coefficient: BigInt.asIntN(bits, term.coefficient) })),
  );

export const constantTerm = (polynomial: Polynomial): bigint => polynomial.get('')?.coefficient ?? 0n;

export const withoutConstant = (polynomial: Polynomial): Polynomial =>
  fromTerms(termsOf(polynomial).filter(({ atoms }) => atoms.length > 0));

export const asConstant = (polynomial: Polynomial): bigint | undefined =>
  polynomial.size === (polynomial.has('') ? 1 : 0) ? constantTerm(polynomial) : undefined;

/** Equal for equal polynomials. */
export const polynomialKey = (polynomial: Polynomial): string =>
  [...polynomial]
    .map(([key, { coefficient }]) => `${coefficient}*${key}`)
    .sort()
    .join(' + ');

export const isPointerTerm = ({ atoms }: Term): boolean =>
  atoms.some(({ value }) => value.type.kind === 'pointer');

/** An address as a pointer and a number of bytes, if it has that form. */
export function splitAddress(address: Polynomial): { base: Value; bytes: Polynomial } | undefined {
  const [pointer, ...others] = termsOf(address).filter(isPointerTerm);
  if (!pointer || others.length > 0 || pointer.coefficient !== 1n || pointer.atoms.length > 1)
    return undefined;
  return {
    base: pointer.atoms[0].value,
    bytes: fromTerms(termsOf(address).filter((term) => term !== pointer)),
  };
}

export const magnitude = (value: bigint): bigint => (value < 0n ? -value : value);
