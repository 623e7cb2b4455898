import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../limits';
import type { Document } from './document';
import { decodeLink, encodeLink } from './link';
import { restoreDocument, serializeDocument } from './restore';

// Released formats. Never regenerate these files: links like them are in people's notes.
const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
const document: Document = JSON.parse(fixture('v1.json'));
const link = encodeLink(document);
const refusal = (pattern) => ({ error: expect.stringMatching(pattern) });

describe('a link', () => {
  test('of version 1 opens', () => {
    expect(decodeLink(fixture('v1.link.txt'))).toEqual({ document });
  });

  test('carries any text, and ends in a letter', () => {
    const source = fc.string({
      unit: fc.integer({ min: 0, max: 0xffff }).map((code) => String.fromCharCode(code)),
    });
    const property = fc.property(source, (text) => {
      const written = encodeLink({ ...document, source: text });
      expect(written).toMatch(/^v1\.[\w-]+[A-Za-z]$/);
      expect(decodeLink(written)).toEqual({ document: { ...document, source: text } });
    });
    fc.assert(property, { seed: 1 });
  });

  test('of a loop with its schedule is short', () => {
    expect(link.length).toBeLessThan(1200);
  });

  test.each([
    ['in a URL', `https://example.org/a%20b/?x=1#${link}`],
    ['before punctuation', `(see https://example.org/#${link}).`],
    ['in Markdown emphasis', `_https://example.org/#${link}_`],
    ['wrapped by a mail program', link.replace(/.{70}/g, '$&\r\n')],
    ['percent-encoded', `https://example.org/%23${link.replaceAll('.', '%2E').replaceAll('-', '%2d')}%29`],
    ['percent-encoded twice', link.replaceAll('.', '%252E')],
  ])('opens %s', (_, text) => {
    expect(decodeLink(text)).toEqual({ document });
  });

  test('says that it is cut short, wherever the cut is', () => {
    for (let length = 2; length < link.length - 2; length++) {
      expect(decodeLink(link.slice(0, length))).toEqual(refusal(/cut short/));
    }
    expect(decodeLink(link.slice(0, 100) + link.slice(110))).toEqual(refusal(/cut short/));
    expect(decodeLink(`${link.slice(0, 100)}…`)).toEqual(refusal(/cut short/));
  });

  test('says that it is damaged, whichever character changes', () => {
    // The first six characters hold the length, and a link that claims to be longer looks cut short.
    for (let index = 'v1.'.length + 6; index < link.length - 3; index++) {
      const changed = link.slice(0, index) + (link[index] === 'x' ? 'y' : 'x') + link.slice(index + 1);
      expect(decodeLink(changed), `at ${index}`).toEqual(refusal(/damaged/));
    }
    expect(decodeLink(`${link.slice(0, 100)}!${link.slice(101)}`)).toEqual(refusal(/damaged/));
  });

  test('says that it is from a newer version, or no link at all', () => {
    expect(decodeLink('#v2.anything')).toEqual(refusal(/newer version/));
    expect(decodeLink('https://example.org/#section-2')).toEqual(refusal(/not a Loopstage link/));
  });

  test('is not inflated past the limit', () => {
    const bomb = encodeLink({ ...document, view: { step: 'x'.repeat(LIMITS.sourceBytes) } });
    expect(decodeLink(bomb)).toEqual(refusal(/limit of 8 MB/));
  });
});

describe('a saved document', () => {
  const restore = (changes) => restoreDocument(JSON.stringify({ ...document, ...changes }));

  test('of version 1 opens, and is saved as it was', () => {
    expect(restoreDocument(`\ufeff${fixture('v1.json')}`)).toEqual({ document });
    expect(restoreDocument(serializeDocument(document))).toEqual({ document });
  });

  test('loses only the parts of its view that make no sense', () => {
    const view = { trips: -1, tab: 'gone', future: true, selection: 'mul' };
    expect(restore({ view })).toStrictEqual({ document: { ...document, view: { selection: 'mul' } } });
    expect(restore({ view: null })).toEqual({ document: { ...document, view: {} } });
  });

  test('keeps an illegal schedule for the checker to judge', () => {
    const schedules = [{ loop: 'f/loop', ii: 0, placements: [['__proto__', -3, 9]] }];
    expect(restore({ schedules })).toEqual({ document: { ...document, schedules } });
  });

  test.each([
    [{ version: 2 }, /newer version/],
    [{ version: undefined }, /not a saved document/],
    [{ source: 7 }, /"source"/],
    [{ options: { ii: 0 } }, /"options.ii"/],
    [{ options: { scheduler: 'magic' } }, /"options.scheduler".*swing/],
  ])('is refused with %j', (changes, reason) => {
    expect(restore(changes)).toEqual(refusal(reason));
  });

  test.each(['', 'null', '[]', '{"version": 1, "sou'])('is not made of %j', (text) => {
    expect(restoreDocument(text)).toEqual(refusal(/not a saved document/));
  });
});
