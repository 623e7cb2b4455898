/** Scrambles two 32-bit words into one, with MurmurHash3's finaliser. */
export function mix(a: number, b: number): number {
  let word = Math.imul(a, 0x9e3779b1) ^ b;
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return (word ^ (word >>> 16)) >>> 0;
}

export function hashText(text: string): number {
  let hash = text.length;
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  return hash;
}

/** The same sequence on every machine. */
export class Random {
  private drawn = 0;

  constructor(private readonly seed: number) {}

  below(limit: number): number {
    return mix(this.seed, ++this.drawn) % limit;
  }

  pick<T>(options: readonly T[]): T {
    return options[this.below(options.length)];
  }
}
