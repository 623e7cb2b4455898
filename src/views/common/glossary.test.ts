import { expect, it } from 'vitest';
import { findTerms } from './glossary';

it('marks the first mention of each term, and keeps the sentence whole', () => {
  const sentence = 'ResMII bounds II; the stages of the kernel are stages.';
  const phrases = findTerms(sentence);
  expect(phrases.map(({ text }) => text).join('')).toBe(sentence);
  expect(phrases.flatMap(({ term }) => term ?? [])).toEqual(['resMii', 'ii', 'stage', 'kernel']);
});

it('leaves the names of operations alone', () => {
  expect(findTerms('“load kernel[i]” waits for “depth * height”.')).toHaveLength(1);
});

it('leaves the names of blocks alone', () => {
  const phrases = findTerms('Prolog 0, Epilog 1 and Side epilog 2 follow the preheader; each epilog drains.');
  expect(phrases.filter(({ term }) => term).map(({ text }) => text)).toEqual(['preheader', 'epilog']);
});
