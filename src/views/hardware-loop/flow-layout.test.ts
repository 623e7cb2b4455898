import { describe, expect, it } from 'vitest';
import { compile } from '../../../wasm-free-core';
import earlyExit from '../../examples/hardware-loops/early-exit.c?raw';
import latchRule from '../../examples/hardware-loops/latch-rule.c?raw';
import { hardwareLoopsSteps } from '../../story/passes/hardware-loops';
import { layOutFlow } from './flow-layout';

function stepsOf(source, options, target = 'vliw4') {
  const input = { source, target, options };
  const compilation = compile(input);
  const { analysis } = compilation;
  const index = analysis.passes.findIndex(({ name }) => name === 'hardware-loops');
  const setting = { input, analysis, loop: analysis.loops[0], pass: analysis.passes[index] };
  return hardwareLoopsSteps(compilation.passTrace(index), setting);
}

const counterPicture = (options) => layOutFlow(stepsOf(latchRule, options).at(-1).scene);
const tones = ({ edges }) => edges.map(({ tone }) => tone).filter((tone) => tone !== 'plain');

describe('the picture of a hardware loop', () => {
  it('lights the back edge that carries a counter in a register', () => {
    expect(tones(counterPicture({ hardwareLoops: 'register' }))).toEqual(['counter']);
  });

  it('draws the missing edge for an unrotated loop, and only for a register', () => {
    expect(tones(counterPicture({ hardwareLoops: 'register', rotate: false }))).toEqual(['faulty']);
    const implicit = counterPicture({ hardwareLoops: 'implicit', rotate: false });
    expect(tones(implicit)).not.toContain('faulty');
    expect(implicit.hidden).toBeDefined();
  });

  it('keeps the blocks apart and inside the picture', () => {
    const steps = stepsOf(earlyExit, { hardwareLoops: 'register' });
    expect(steps.map(({ key }) => key)).toEqual(['exits', 'counter']);
    for (const { width, boxes } of steps.map(({ scene }) => layOutFlow(scene)))
      boxes.forEach((box, index) => expect(box.x + box.width).toBeLessThan(boxes[index + 1]?.x ?? width));
  });

  it('shows a target’s refusal, and nothing for a loop that no exit counts', () => {
    expect(stepsOf(earlyExit, {}, 'cortex-m55').map(({ key }) => key)).toEqual(['target', 'exits']);
    expect(stepsOf('int f(char *s) { int n = 0; while (s[n]) n++; return n; }', {})).toEqual([]);
  });
});
