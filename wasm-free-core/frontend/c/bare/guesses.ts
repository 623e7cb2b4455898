/** What is guessed about an undeclared name, and how that is written in C. */
import type { Span } from '../../../diagnostics';

/** Of a variable, or of a member of a struct. */
export interface Guess {
  readonly name: string;
  /** Of its first use. */
  readonly span: Span;
  /** How many indices lead to a number or a struct: 0 for a scalar. */
  rank: number;
  integer: boolean;
  /** It holds text. A scalar that does is an `int`, as is usual in C. */
  character: boolean;
  /** Memory is reached through it, and not only through pointers that it is compared with or copied to. */
  indexed: boolean;
  called: boolean;
  readonly struct: Struct;
}

/** The members that elements are seen to have: none for numbers. Structs found to be one form a union-find tree. */
interface Struct {
  readonly members: Map<string, Guess>;
  sameAs?: Struct;
}

/** The length assumed for the rows of an array with several indices. */
const ROW_LENGTH = 128;

export const newGuess = (name: string, span: Span): Guess => ({
  name,
  span,
  rank: 0,
  integer: false,
  character: false,
  indexed: false,
  called: false,
  struct: { members: new Map() },
});

function structOf({ struct }: Guess): Struct {
  let root = struct;
  while (root.sameAs) [root.sameAs, root] = [root.sameAs.sameAs ?? root.sameAs, root.sameAs];
  return root;
}

export const membersOf = (guess: Guess): Map<string, Guess> => structOf(guess).members;

/** Makes the elements of `to` what those of `from` are. Members of one name become one member. */
export function shareElements(from: Guess, to: Guess): void {
  const pairs = [[from, to]];
  for (const [known, other] of pairs) {
    other.integer ||= known.integer;
    other.character ||= known.character;
    const [kept, merged] = [structOf(known), structOf(other)];
    if (kept === merged) continue;
    merged.sameAs = kept;
    for (const [name, member] of merged.members) {
      const twin = kept.members.get(name) ?? member;
      kept.members.set(name, twin);
      twin.rank = Math.max(twin.rank, member.rank);
      pairs.push([member, twin]);
    }
  }
}

/** The guesses, and their members at any depth. */
export function withMembers(guesses: Iterable<Guess>): Set<Guess> {
  const all = new Set(guesses);
  const structs = new Set<Struct>();
  for (const guess of all) {
    if (!structs.has(structOf(guess))) for (const member of membersOf(guess).values()) all.add(member);
    structs.add(structOf(guess));
  }
  return all;
}

/** A struct that several names share needs a tag, and so a definition of its own. */
function tagsFor(guesses: Iterable<Guess>, taken: ReadonlySet<string>): Map<Struct, string> {
  const [seen, tags] = [new Set<Struct>(), new Map<Struct, string>()];
  let count = 0;
  const fresh = (): string => {
    for (;;) {
      const tag = ++count === 1 ? 'node' : `node${count}`;
      if (!taken.has(tag)) return tag;
    }
  };
  for (const struct of [...guesses].map(structOf)) {
    if (seen.has(struct) && struct.members.size > 0 && !tags.has(struct)) tags.set(struct, fresh());
    seen.add(struct);
  }
  return tags;
}

/** The C for each guess, and for the tagged structs that they need, without semicolons. */
export function written(
  guesses: readonly Guess[],
  takenTags: ReadonlySet<string>,
): { structs: string[]; declarations: string[] } {
  const all = withMembers(guesses);
  const tags = tagsFor(all, takenTags);
  const variables = new Set(guesses);
  // A link may lead back to the node that a variable points to, so that variable cannot be restrict.
  const linked = new Set([...all].filter((guess) => !variables.has(guess)).map(structOf));

  const bodyOf = ({ members }: Struct): string =>
    `{ ${[...members.values()].map((member) => `${declare(member)};`).join(' ')} }`;
  const typeOf = (guess: Guess): string => {
    const struct = structOf(guess);
    if (struct.members.size > 0) return `struct ${tags.get(struct) ?? bodyOf(struct)}`;
    return guess.character && guess.rank > 0 ? 'char' : guess.integer ? 'int' : 'float';
  };
  const declare = (guess: Guess): string => {
    const { name, rank, indexed, called } = guess;
    const [type, struct] = [typeOf(guess), structOf(guess)];
    const rows = `[${ROW_LENGTH}]`.repeat(Math.max(rank - 1, 0));
    if (called) return `${type} ${name}()`;
    if (rank === 0) return `${type} ${name}`;
    if (rank > 1) return `${type} ${variables.has(guess) ? `${name}[restrict]` : `(*${name})`}${rows}`;
    const isRestrict = indexed && variables.has(guess) && !(tags.has(struct) && linked.has(struct));
    return `${type} *${isRestrict ? 'restrict ' : ''}${name}`;
  };
  return {
    structs: [...tags].map(([struct, tag]) => `struct ${tag} ${bodyOf(struct)}`),
    declarations: guesses.map(declare),
  };
}
