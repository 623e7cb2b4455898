import { expect, it } from 'vitest';
import { applyChange } from '../../../wasm-free-core';
import { appliedChanges } from './applied-changes';

it('gives each option of a link a chip that takes back that one alone', () => {
  const droppedEdges = [{ from: 'a', to: 'b' }];
  const input = { source: '', options: { unroll: 2, droppedEdges } };
  expect(
    appliedChanges(input, [], undefined).map(({ text, undo }) => [text, applyChange(input, undo).options]),
  ).toEqual([
    ['unrolled × 2', { droppedEdges }],
    ['no edge a → b', { unroll: 2 }],
  ]);
});

it('knows a changed machine by its name', () => {
  const target = { json: '{ "name": "Teaching VLIW with a third ALU" }' };
  expect(appliedChanges({ source: '', target }, [], undefined)).toEqual([
    { text: 'with a third ALU', undo: { target: 'vliw4' } },
  ]);
});

it('never takes back what the user has typed since', () => {
  const rewrites = ['ab', 'bc'].map((text) => ({
    text,
    undo: { source: text[0] },
    change: { source: text[1] },
  }));
  const chipsFor = (source) => appliedChanges({ source }, rewrites, undefined).map(({ text }) => text);
  expect(['c', 'b', 'typed'].map(chipsFor)).toEqual([['ab', 'bc'], ['ab'], []]);
});
