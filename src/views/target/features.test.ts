import { expect, it } from 'vitest';
import { readMachine } from '../../../wasm-free-core';
import { featuresOf } from './features';

function featuresWith(aids: object) {
  const classes = { alu: { latency: 1, uses: [[]] } };
  const { machine } = readMachine(JSON.stringify({ name: 'M', units: {}, classes, ...aids }));
  return machine && Object.fromEntries(featuresOf(machine));
}

it('says what a bare machine lacks', () => {
  expect(featuresWith({})).toMatchObject({
    Addressing: 'a plain register only',
    'Loop form': 'a compare and a branch',
    Fused: 'nothing',
  });
});

it('describes a vector unit only where there is one', () => {
  expect(featuresWith({})).not.toHaveProperty('Vectors');
  expect(featuresWith({ vectors: { bits: 256, predicated: true, addressing: {} } })).toMatchObject({
    Vectors: '256 bits wide; a mask switches lanes off',
    'Vector addressing': 'a plain register only',
  });
});

it('names each aid', () => {
  const features = featuresWith({
    addressing: { indexScales: [1, 4], postIncrement: { min: -8, max: 7, scaled: true } },
    hardwareLoop: { counter: 'register', bits: 32 },
    rules: [
      { match: 'add(mul(a, b), c)', class: 'alu', noun: 'multiply-add' },
      { match: 'mul', class: 'alu' },
    ],
  });
  expect(features).toMatchObject({
    Addressing: 'base + index × 1 or 4; post-increment (−8 to 7 elements)',
    'Loop form': 'a hardware loop, with a 32-bit counter in a register',
    Fused: 'multiply-add',
  });
});
