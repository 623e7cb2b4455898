import { InputError, type Span } from '../../diagnostics';
import { Names } from '../../ir/names';
import { type Type, quoteName, sameType, typeText } from '../../ir/types';
import type { Local } from '../../ir/values';
import { spanOf } from './cursor';
import { type Token, isNumbered } from './lexer';
import { didYouMean } from './suggest';

/** A value has a type, and a block has none. */
type Role = Type | 'block';

const describe = (role: Role): string => (role === 'block' ? 'a block' : typeText(role));

/** The values and blocks of one function. Numbered ones get names: `%5` becomes `v5` or `bb5`. */
export class Scope {
  /** The source variable of a value, by the value's name in the text. */
  private readonly variables = new Map<string, string>();
  private readonly names = new Names();
  private readonly idsOfNumbers = new Map<string, string>();
  private readonly numbersOfIds = new Map<string, string>();
  private readonly roles = new Map<string, Role>();
  private readonly forwardUses: { token: Token; role: Role }[] = [];
  private nextNumber = 0;

  constructor(namesInText: readonly string[]) {
    for (const name of new Set(namesInText)) this.names.fresh(name);
  }

  /** An id for something that the text does not name. */
  fresh(wanted: string): string {
    return this.names.fresh(wanted);
  }

  /** Returns the id. Without a token, the value or block takes the next number, as in LLVM. */
  define(token: Token | undefined, role: Role, place: Span): string {
    const name = token?.text ?? String(this.nextNumber);
    if (this.roles.has(name)) {
      const advice = isNumbered(name)
        ? 'Parameters, blocks and results without a name take numbers too, in order.'
        : 'In SSA form each name is given once; join values with a phi.';
      throw new InputError(
        'redefinition',
        `%${quoteName(name)} is already defined. ${advice}`,
        spanOf(token ?? place),
      );
    }
    if (isNumbered(name)) this.nextNumber = Math.max(this.nextNumber, Number(name) + 1);
    this.roles.set(name, role);
    return this.idOf(name, role);
  }

  useValue(token: Token, type: Type): Local {
    return { kind: 'local', type, id: this.use(token, type) };
  }

  useBlock(token: Token): string {
    return this.use(token, 'block');
  }

  /** Checks the uses that came before their definitions. */
  close(): void {
    for (const { token, role } of this.forwardUses) this.check(token, role);
  }

  /** The first variable that a value is said to hold is the one that it was computed for. */
  nameVariable(value: string, variable: string): void {
    if (!this.variables.has(value)) this.variables.set(value, variable);
  }

  variableOf(id: string): string | undefined {
    return this.variables.get(this.numbersOfIds.get(id) ?? id);
  }

  /** A message about the IR, with the numbers that the text uses in place of the names made for them. */
  inSourceNames(message: string): string {
    return message.replace(
      /%((?:v|bb)\d+(?:\.\d+)?)(?![-\w$]|\.\S)/g,
      (_, id: string) => `%${this.numbersOfIds.get(id) ?? id}`,
    );
  }

  private use(token: Token, role: Role): string {
    if (this.roles.has(token.text)) this.check(token, role);
    else this.forwardUses.push({ token, role });
    return this.idOf(token.text, role);
  }

  private check(token: Token, wanted: Role): void {
    const actual = this.roles.get(token.text);
    if (actual === wanted || (typeof actual === 'object' && wanted !== 'block' && sameType(actual, wanted)))
      return;
    const name = `%${quoteName(token.text)}`;
    if (actual)
      throw new InputError(
        'type-mismatch',
        `${name} is ${describe(actual)}, but is used here as ${describe(wanted)}.`,
        spanOf(token),
      );
    const isBlock = wanted === 'block';
    const peers = [...this.roles].filter(([, role]) => (role === 'block') === isBlock).map(([peer]) => peer);
    const message = `This function has no ${isBlock ? 'block' : 'value'} ${name}.${didYouMean(token.text, peers, '%')}`;
    throw new InputError(isBlock ? 'unknown-label' : 'unknown-value', message, spanOf(token));
  }

  private idOf(name: string, role: Role): string {
    if (!isNumbered(name)) return name;
    const id = this.idsOfNumbers.get(name) ?? this.names.fresh(`${role === 'block' ? 'bb' : 'v'}${name}`);
    this.idsOfNumbers.set(name, id);
    this.numbersOfIds.set(id, name);
    return id;
  }
}
