export interface GlossaryEntry {
  readonly title: string;
  readonly meaning: string;
  /** How the term appears in a sentence. With a number after it, as in "Epilog 1", it is a block's name. */
  readonly spelling: RegExp;
}

export const entry = (title: string, spelling: RegExp, meaning: string): GlossaryEntry => ({
  title,
  meaning,
  spelling,
});
