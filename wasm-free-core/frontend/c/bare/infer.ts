/** Guesses what the undeclared names of a bare loop are, from how it uses them. */
import type { Span } from '../../../diagnostics';
import { isMinOrMax } from '../library';
import { type Expression, type Statement, nodesIn } from '../syntax';

export interface Guess {
  readonly name: string;
  /** Of its first use. */
  readonly span: Span;
  /** How many indices lead to a number: 0 for a scalar. */
  rank: number;
  integer: boolean;
  /** Memory is reached through it, and not only through pointers that it is compared with or copied to. */
  indexed: boolean;
  called: boolean;
  /** The members that its elements are seen to have. */
  readonly members: Set<string>;
}

type Node = ReturnType<typeof nodesIn>[number];

const INTEGER_OPERATOR = /^([%&|^]|<<|>>)=?$/;
const COMPARISON = /^([<>]=?|[=!]=)$/;
/** Guesses spread along assignments and comparisons, one link in each round. */
const ROUNDS = 4;

const needsIntegers = (node: Node): boolean =>
  node.kind === 'unary'
    ? node.operator === '~'
    : (node.kind === 'binary' || node.kind === 'assign') && INTEGER_OPERATOR.test(node.operator);

const isDereference = (node: Node): node is Expression & { kind: 'unary' } =>
  node.kind === 'unary' && node.operator === '*';

const isFloatLiteral = (node: Node): boolean => node.kind === 'number' && /^(?!0x).*[.e]/i.test(node.text);

/** The name that an access such as `a[i][j]`, `*(p + 1)` or `*p++` starts from, and how many levels it goes down. */
function rootOf(access: Node): { name: string; rank: number } | undefined {
  let rank = 0;
  for (let node = access; ;) {
    if (node.kind === 'name') return { name: node.name, rank };
    if (node.kind === 'index' || node.kind === 'member')
      [rank, node] = [rank + Number(node.kind === 'index' || node.arrow), node.base];
    else if (node.kind === 'step') node = node.operand;
    else if (isDereference(node)) [rank, node] = [rank + 1, node.operand];
    else if (node.kind === 'binary' && rank > 0 && '+-'.includes(node.operator)) node = node.left;
    else return undefined;
  }
}

/** The names, elements and literals whose types decide the type of an expression. */
const termsOf = (expression: Node | undefined): Node[] => {
  const passesType = (node: Node): boolean =>
    (node.kind === 'binary' && /^[-+*/]$/.test(node.operator)) ||
    (node.kind === 'unary' && '+-'.includes(node.operator)) ||
    (node.kind === 'call' && node.callee.kind === 'name' && isMinOrMax(node.callee.name));
  const nodes = nodesIn([expression], passesType);
  const callees = new Set<Node>(nodes.flatMap((node) => (node.kind === 'call' ? node.callee : [])));
  return nodes.filter((node) => !passesType(node) && !callees.has(node));
};

/** What an expression assigns to. */
export const targetOf = (node: Node): Expression | undefined =>
  node.kind === 'assign' ? node.left : node.kind === 'step' ? node.operand : undefined;

class Inference {
  readonly guesses = new Map<string, Guess>();
  private readonly nodes: Node[];

  /** `integers` are the declared names that are known to be integers. */
  constructor(
    statements: readonly Statement[],
    private readonly integers: ReadonlySet<string>,
  ) {
    this.nodes = nodesIn(statements);
    for (const node of this.nodes)
      if (node.kind === 'name' && !node.declared && !this.guesses.has(node.name))
        this.guesses.set(node.name, {
          name: node.name,
          span: node.span,
          rank: 0,
          integer: false,
          indexed: false,
          called: false,
          members: new Set(),
        });
    this.nodes.forEach((node) => this.shape(node));
    for (let round = 0; round < ROUNDS; round++) this.nodes.forEach((node) => this.constrain(node));
    const data = nodesIn(
      this.nodes.filter(({ kind }) => kind === 'expression'),
      ({ kind }) => kind !== 'index',
    );
    if (data.some(needsIntegers) && !this.nodes.some(isFloatLiteral))
      for (const guess of this.guesses.values()) guess.integer = true;
  }

  guessFor(node: Node): Guess | undefined {
    return this.guesses.get(rootOf(node)?.name ?? '');
  }

  private shape(node: Node): void {
    const guess = this.guessFor(node.kind === 'call' ? node.callee : node);
    if (!guess) return;
    guess.called ||= node.kind === 'call';
    guess.rank = Math.max(guess.rank, rootOf(node)?.rank ?? 0);
    guess.indexed = guess.rank > 0;
    if (node.kind === 'member') guess.members.add(node.name);
  }

  private isPointer(node: Node): boolean {
    return (rootOf(node)?.rank ?? 0) < (this.guessFor(node)?.rank ?? 0);
  }

  private markIntegers(expression: Node | undefined): void {
    for (const term of termsOf(expression)) {
      const guess = this.isPointer(term) ? undefined : this.guessFor(term);
      if (guess) guess.integer = true;
    }
  }

  /** Whether it is made of names that are integers, and whole numbers. In `s = s + x`, only `x` tells what `s` is. */
  isInteger(expression: Node, subject?: Node): boolean {
    const isSubject = (term: Node): boolean =>
      term.kind === 'name' && subject?.kind === 'name' && term.name === subject.name;
    const terms = termsOf(expression).filter((term) =>
      term.kind === 'number' ? isFloatLiteral(term) : !isSubject(term),
    );
    const isKnown = (term: Node): boolean =>
      needsIntegers(term) || (this.guessFor(term)?.integer ?? this.integers.has(rootOf(term)?.name ?? ''));
    return terms.length > 0 && terms.every(isKnown);
  }

  /** Two sides of an assignment or a comparison are taken to be of one kind. */
  private match(known: Node, other: Node): void {
    const [pointer, first] = [termsOf(known).find((term) => this.isPointer(term)), termsOf(other).at(0)];
    const [from, to] = [
      pointer && this.guessFor(pointer),
      first?.kind === 'name' ? this.guessFor(first) : undefined,
    ];
    if (from && to) Object.assign(to, { rank: Math.max(to.rank, 1), integer: to.integer || from.integer });
    else if (!pointer && this.isInteger(known, other) && !termsOf(other).some(isFloatLiteral))
      this.markIntegers(other);
  }

  private constrain(node: Node): void {
    if (node.kind === 'index') this.markIntegers(node.index);
    else if (node.kind === 'switch') this.markIntegers(node.subject);
    else if (node.kind === 'step' || isDereference(node) || (node.kind === 'unary' && needsIntegers(node))) {
      if (!isDereference(node) || node.operand.kind === 'binary') this.markIntegers(node.operand);
    } else if (node.kind === 'loop') {
      for (const each of nodesIn([node.step]))
        if (each.kind === 'assign' && !termsOf(each.right).some(isFloatLiteral)) this.markIntegers(each.left);
    } else if (node.kind === 'declaration') {
      for (const { name = '', initializer } of node.declarators)
        if (this.integers.has(name)) this.markIntegers(initializer);
    } else if (node.kind === 'binary' || node.kind === 'assign') {
      const { kind, operator, left, right } = node;
      if (needsIntegers(node) || (kind === 'assign' && operator !== '=' && this.isPointer(left)))
        [left, right].forEach((side) => this.markIntegers(side));
      else if (kind === 'assign' || COMPARISON.test(operator)) {
        this.match(left, right);
        if (kind === 'binary' || left.kind === 'name') this.match(right, left);
      }
    }
  }
}

export function infer(
  statements: readonly Statement[],
  integers: ReadonlySet<string>,
): { guesses: Guess[]; isInteger(expression: Expression): boolean } {
  const inference = new Inference(statements, integers);
  const guesses = [...inference.guesses.values()].filter(({ name, called }) => !(called && isMinOrMax(name)));
  return { guesses, isInteger: (expression) => inference.isInteger(expression) };
}
