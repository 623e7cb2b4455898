/** Guesses what the undeclared names of a bare loop are, from how it uses them. */
import { isMinOrMax } from '../library';
import { type Expression, type Node, type Statement, nodesIn } from '../syntax';
import { type Guess, membersOf, newGuess, shareElements, withMembers } from './guesses';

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

/** The name or member that an access such as `a[i][j]`, `*(p + 1)` or `*s.p++` starts from, and how many levels it goes down. */
function rootOf(access: Node): { root: Expression & { kind: 'name' | 'member' }; rank: number } | undefined {
  let rank = 0;
  for (let node = access; ;) {
    if (node.kind === 'name' || node.kind === 'member') return { root: node, rank };
    if (node.kind === 'index') [rank, node] = [rank + 1, node.base];
    else if (node.kind === 'step') node = node.operand;
    else if (isDereference(node)) [rank, node] = [rank + 1, node.operand];
    else if (node.kind === 'binary' && rank > 0 && '+-'.includes(node.operator)) node = node.left;
    else return undefined;
  }
}

/** `&x`, or a cast such as the one in `NULL`. */
const isAddress = (node: Node): boolean =>
  node.kind === 'cast'
    ? node.type.declarator.derivations.length > 0
    : node.kind === 'unary' && node.operator === '&';

/** The values that a condition compares with zero. */
const testedIn = (condition: Node | undefined): Node[] =>
  nodesIn(
    [condition],
    (node) =>
      node.kind === 'assign' ||
      ((node.kind === 'binary' || node.kind === 'unary') && /^(&&|\|\||!)$/.test(node.operator)),
  );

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
        this.guesses.set(node.name, newGuess(node.name, node.span));
    this.nodes.forEach((node) => this.shape(node));
    const hasFloats = this.nodes.some(isFloatLiteral);
    // A loop that runs until an element is zero walks a string.
    for (const node of hasFloats ? [] : this.nodes)
      if (node.kind === 'loop')
        for (const tested of testedIn(node.condition)) if (rootOf(tested)?.rank) this.markCharacter(tested);
    for (let round = 0; round < ROUNDS; round++) this.nodes.forEach((node) => this.constrain(node));
    const data = nodesIn(
      this.nodes.filter(({ kind }) => kind === 'expression'),
      ({ kind }) => kind !== 'index',
    );
    if (data.some(needsIntegers) && !hasFloats)
      for (const guess of withMembers(this.guesses.values())) guess.integer = true;
  }

  /** A member is guessed at when it is first met. The parser limits how long a chain of members is. */
  private guessFor(node: Node): Guess | undefined {
    const root = rootOf(node)?.root;
    if (root?.kind !== 'member') return root && this.guesses.get(root.name);
    const owner = this.guessFor(root.base);
    const members = owner && membersOf(owner);
    if (members?.has(root.name) === false) members.set(root.name, newGuess(root.name, root.span));
    return members?.get(root.name);
  }

  private shape(node: Node): void {
    if (node.kind === 'call' && node.callee.kind === 'name') {
      const callee = this.guessFor(node.callee);
      if (callee) callee.called = true;
    }
    const isArrow = node.kind === 'member' && node.arrow;
    const access = isArrow ? node.base : node;
    // Meeting the members in the order of the text lays them out in that order.
    const guess = this.guessFor(node) && this.guessFor(access);
    if (!guess) return;
    guess.rank = Math.max(guess.rank, (rootOf(access)?.rank ?? 0) + Number(isArrow));
    guess.indexed = guess.rank > 0;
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

  private markCharacter(node: Node): void {
    const guess = this.isPointer(node) ? undefined : this.guessFor(node);
    if (guess) guess.character = guess.integer = true;
  }

  private isCharacter(node: Node): boolean {
    return node.kind === 'char' || (!this.isPointer(node) && this.guessFor(node)?.character === true);
  }

  /** Whether it is made of names that are integers, and whole numbers. In `s = s + x`, only `x` tells what `s` is. */
  isInteger(expression: Node, subject?: Node): boolean {
    const isSubject = (term: Node): boolean =>
      term.kind === 'name' && subject?.kind === 'name' && term.name === subject.name;
    const terms = termsOf(expression).filter((term) =>
      term.kind === 'number' ? isFloatLiteral(term) : !isSubject(term),
    );
    const isKnown = (term: Node): boolean =>
      needsIntegers(term) ||
      term.kind === 'char' ||
      (this.guessFor(term)?.integer ?? this.isDeclaredInteger(term));
    return terms.length > 0 && terms.every(isKnown);
  }

  private isDeclaredInteger(node: Node): boolean {
    const root = rootOf(node)?.root;
    return root?.kind === 'name' && this.integers.has(root.name);
  }

  /** A name or a member that is assigned or compared with a pointer is a pointer to the same. */
  private matchPointer(known: Node, other: Node): boolean {
    const pointers = termsOf(known).filter((term) => isAddress(term) || this.isPointer(term));
    const [first = other] = termsOf(other);
    const to = rootOf(first)?.rank === 0 ? this.guessFor(first) : undefined;
    // The difference of two pointers is a number.
    if (to && pointers.length === 1) {
      const [pointer] = pointers;
      const from = this.guessFor(pointer.kind === 'unary' && isAddress(pointer) ? pointer.operand : pointer);
      to.rank = Math.max(to.rank, 1);
      if (from) shareElements(from, to);
    }
    return pointers.length > 0;
  }

  /** Two sides of an assignment or a comparison are taken to be of one kind. */
  private match(known: Node, other: Node, spreadsIntegers: boolean): void {
    if (this.matchPointer(known, other)) return;
    if (spreadsIntegers && this.isInteger(known, other) && !termsOf(other).some(isFloatLiteral))
      this.markIntegers(other);
  }

  private constrain(node: Node): void {
    if (node.kind === 'index') this.markIntegers(node.index);
    else if (node.kind === 'switch') {
      this.markIntegers(node.subject);
      const labels = node.body.kind === 'block' ? node.body.statements : [];
      if (labels.some((each) => each.kind === 'case' && each.value?.kind === 'char'))
        this.markCharacter(node.subject);
    } else if (
      node.kind === 'step' ||
      isDereference(node) ||
      (node.kind === 'unary' && needsIntegers(node))
    ) {
      if (!isDereference(node) || node.operand.kind === 'binary') this.markIntegers(node.operand);
    } else if (node.kind === 'loop') {
      for (const each of nodesIn([node.step]))
        if (each.kind === 'assign' && !termsOf(each.right).some(isFloatLiteral)) this.markIntegers(each.left);
    } else if (node.kind === 'declaration') {
      for (const { name = '', initializer } of node.declarators)
        if (this.integers.has(name)) this.markIntegers(initializer);
    } else if (node.kind === 'binary' || node.kind === 'assign') {
      const { kind, operator, left, right } = node;
      if (operator === '=' || COMPARISON.test(operator) || (operator === '-' && right.kind === 'char')) {
        if (this.isCharacter(left)) this.markCharacter(right);
        if (this.isCharacter(right)) this.markCharacter(left);
      }
      if (needsIntegers(node) || (kind === 'assign' && operator !== '=' && this.isPointer(left)))
        [left, right].forEach((side) => this.markIntegers(side));
      else if (kind === 'assign' || COMPARISON.test(operator)) {
        this.match(left, right, true);
        this.match(right, left, kind === 'binary' || left.kind === 'name');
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
