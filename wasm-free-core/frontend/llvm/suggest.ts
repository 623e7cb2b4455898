const LONGEST_WORD = 40;

/** Edits to get from one word to the other, where swapping two neighbours counts as one. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, column) => column)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(
        row[j - 1] + 1,
        rows[i - 1][j] + 1,
        rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]),
      );
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1])
        row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}

/** A sentence to append to a message, or nothing if no candidate is close. */
export function didYouMean(word: string, candidates: Iterable<string>, sigil = ''): string {
  if (word.length > LONGEST_WORD || word.length < 2 || /^\d+$/.test(word)) return '';
  let best: string | undefined;
  let bound = word.length > 4 ? 3 : 2;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= bound) continue;
    const distance = editDistance(word, candidate);
    if (distance > 0 && distance < bound) [best, bound] = [candidate, distance];
  }
  return best === undefined ? '' : ` Did you mean ${sigil}${best}?`;
}
