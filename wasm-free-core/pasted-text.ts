/** What slides, chat and web pages do to code. Readers see a cleaned copy; the user's own text never changes. */
import type { Diagnostic } from './diagnostics';

/** To a quote that is not escaped, or else to the end of the line. Written so as to need no stack, however long it is. */
const STRING = /"[^\n\r\v\u0085\u2028\u2029]*?(?:(?<!\\)(?:\\\\){0,99}"|(?![^\n\r\v\u0085\u2028\u2029]))/
  .source;
const FENCE = /^[ \t]*(```|~~~)[`~]*[ \t]*([\w+-]+[ \t]*)?$/gm;
const COLOUR_CODE = /\x1b\[[\d;]{0,40}[mK]/g; // eslint-disable-line no-control-regex -- a terminal's escape

const ODD_SPACE = /[\u00a0\u00ad\u2000-\u200f\u202a-\u202f\u205f\u2060\u3000\ufeff]/;
const ODD_MINUS = /[\u2010-\u2014\u2212]/;
/** A slide's line break is a vertical tab. */
const ODD_BREAK = /[\v\u0085\u2028\u2029]/;
const ODDITY = new RegExp([ODD_SPACE, ODD_MINUS, ODD_BREAK].map(({ source }) => source).join('|'));
const STRING_OR_ODDITY = new RegExp(`${STRING}|${ODDITY.source}`, 'g');

function plain(found: string): string {
  if (found.startsWith('"')) return found;
  return ODD_MINUS.test(found) ? '-' : ODD_BREAK.test(found) ? '\n' : ' ';
}

const blank = (text: string): string => ' '.repeat(text.length);

/** One text is asked about many times on its way to a reader, and it may be long. */
function rememberingLast(make: (text: string) => string): (text: string) => string {
  let last = { text: '', made: '' };
  return (text) => (last.text === text ? last : (last = { text, made: make(text) })).made;
}

/** Every character keeps its offset. */
export const cleanSource = rememberingLast((text) => {
  const cleaned = ODDITY.test(text) ? text.replace(STRING_OR_ODDITY, plain) : text;
  return cleaned.replace(COLOUR_CODE, blank).replace(FENCE, blank);
});

const STRINGS_AND_COMMENTS = new RegExp(`${STRING}|//.*|/\\*[^]*?(?:\\*/|$(?![^]))|^[ \\t]*[;#].*`, 'gm');

/** Clean text with its comments and the insides of its strings blanked, in any of the languages. */
export const codeIn = rememberingLast((text) =>
  cleanSource(text).replace(STRINGS_AND_COMMENTS, (found) =>
    (found.startsWith('"') ? '""' : '').padEnd(found.length),
  ),
);

/** With no operand before it, or none after it. Made on demand, since the table of letters is slow to load. */
const decrementOrMinus = (): RegExp => /(?<![\w)\]]\s{0,80})-(?=[\p{L}_(*])|-(?=\s{0,80}[;,)\]])/uy;

/** Word processors and LaTeX turn `--` into a dash, so `–i` may have been `--i` or `-i`. Only the first is reported. */
export function doubtfulDashIn(text: string): Diagnostic[] {
  let code: string | undefined;
  for (const { index } of text.matchAll(/[\u2013\u2014]/g)) {
    const dash = decrementOrMinus();
    dash.lastIndex = index;
    if (!dash.test((code ??= codeIn(text)))) continue;
    const message =
      'This dash is read as a minus, but it may have been -- before it was pasted. Type - or -- in its place.';
    return [{ severity: 'warning', code: 'doubtful-dash', message, span: { start: index, end: index + 1 } }];
  }
  return [];
}

const STRINGS_AND_ANY_COMMENTS = new RegExp(`${STRINGS_AND_COMMENTS.source}|[ \\t][;#].*`, 'gm');

/** Bytes that are not UTF-8 all decode to one character, so two names may have become one. */
export function lostLetterIn(text: string): Diagnostic[] {
  if (!text.includes('\ufffd')) return [];
  const start = cleanSource(text)
    .replace(STRINGS_AND_ANY_COMMENTS, (found) => (found.startsWith('"') ? found : blank(found)))
    .indexOf('\ufffd');
  const message = 'A letter was lost here, because the file is not in UTF-8. Save it as UTF-8.';
  return start < 0
    ? []
    : [{ severity: 'warning', code: 'lost-letter', message, span: { start, end: start + 1 } }];
}

/** After any bracket or quote and the address: `#v1.`, which may be percent-encoded, or a bare fragment. */
const LINK = /^[<("'“]?((https?|file)(:|%3a)\S*?)?(#|%(25)?23)v\d+(\.|%(25)?2e|$)|^v\d+\.AA/i;

export const isLink = (text: string): boolean => LINK.test(cleanSource(text).trim());

/** Why a text that could not be read at `offset` may be so, where pasting is the likely cause. */
export function pastingAccidentIn(text: string, offset: number): Diagnostic | undefined {
  const at = (start: number, end: number, code: string, message: string): Diagnostic => ({
    severity: 'error',
    code,
    message,
    span: { start, end },
  });
  if (isLink(text))
    return at(
      0,
      text.length,
      'pasted-link',
      'This is a link, not a loop. Paste it into the address bar to open it.',
    );
  const [opening, closing] = text.matchAll(FENCE);
  if (closing && (offset < opening.index || offset > closing.index))
    return at(
      offset,
      offset + 1,
      'outside-fence',
      'This text is outside the Markdown fence. Delete all but the code.',
    );
  const quote = codeIn(text).search(/[“”„‘’]/);
  return quote < 0
    ? undefined
    : at(quote, quote + 1, 'curly-quote', 'This is a typographic quote. Type a straight one in its place.');
}
