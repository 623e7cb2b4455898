/** What a machine can do besides issuing operations, in words. */
import type { Addressing, ImmediateRange, Machine } from '../../../wasm-free-core';
import { listed } from '../drawing/wording';

const signed = (value: number): string => value.toLocaleString('en').replace('-', '−');

const rangeText = ({ min, max, scaled }: ImmediateRange): string =>
  `${signed(min)} to ${signed(max)} ${scaled ? 'elements' : 'bytes'}`;

function addressingText({ offset, indexScales, postIncrement }: Addressing): string {
  const modes = [
    offset && `base + offset (${rangeText(offset)})`,
    indexScales.length > 0 && `base + index × ${listed(indexScales.map(String), 'or')}`,
    postIncrement &&
      `post-increment (${rangeText(postIncrement)}${postIncrement.byRegister ? ', or by a register' : ''})`,
  ];
  return modes.filter(Boolean).join('; ') || 'a plain register only';
}

function loopText({ hardwareLoop }: Machine): string {
  if (!hardwareLoop) return 'a compare and a branch';
  const place = hardwareLoop.counter === 'implicit' ? 'of its own' : 'in a register';
  return `a hardware loop, with a ${hardwareLoop.bits}-bit counter ${place}`;
}

function predicationText({ predication, vectors }: Machine): string {
  if (predication) return 'a condition guards an operation at no cost';
  return vectors?.predicated ? 'for the lanes of a vector only' : 'none';
}

function fusedNouns({ rules }: Machine): string[] {
  const fused = rules.filter(({ pattern }) => pattern.operands.some(({ kind }) => kind === 'operation'));
  return [...new Set(fused.map(({ noun, className }) => noun ?? className))];
}

function vectorRows({ vectors }: Machine): (readonly [string, string])[] {
  if (!vectors) return [];
  const { bits, predicated, tailLoops, addressing } = vectors;
  const parts = [
    `${bits} bits wide`,
    predicated && 'a mask switches lanes off',
    tailLoops && 'a hardware loop can mask its last pass by itself',
  ];
  const modes = addressing ? [['Vector addressing', addressingText(addressing)] as const] : [];
  return [['Vectors', parts.filter(Boolean).join('; ')], ...modes];
}

export function featuresOf(machine: Machine): readonly (readonly [name: string, text: string])[] {
  return [
    ['Addressing', addressingText(machine.addressing)],
    ['Loop form', loopText(machine)],
    ['Predication', predicationText(machine)],
    ['Fused', fusedNouns(machine).join(', ') || 'nothing'],
    ['Registers', `${machine.registerBits} bits wide`],
    ...vectorRows(machine),
  ];
}
