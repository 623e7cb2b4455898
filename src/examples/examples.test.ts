import { describe, expect, it } from 'vitest';
import { compile, encodeLink, savedSchedulesOf, TARGETS } from '../../wasm-free-core';
import { documentOf, EXAMPLES } from './examples';

describe.each(EXAMPLES)('$title', (example) => {
  it.each(TARGETS)('is scheduled and verified on $id', ({ id }) => {
    const { diagnostics, loops } = compile({ ...example, target: id }).analysis;
    expect(diagnostics.filter(({ severity }) => severity !== 'note')).toEqual([]);
    expect(loops).not.toEqual([]);
    for (const loop of loops) expect(loop).toMatchObject({ verification: { status: 'passed' } });
  });

  it('has a link of under 2,000 characters, with its schedules and a busy view', () => {
    const schedules = savedSchedulesOf(compile(example).analysis);
    const view = { step: 'peel/hop-s2-a0-to2', tab: 'blocks', selection: 'mul', trips: 2, speed: 2 } as const;
    const link = `https://example.org/compilers/loopstage/#${encodeLink({ ...documentOf(example), schedules, view })}`;
    expect(link.length).toBeLessThan(2000);
  });
});

it('opens on four stages at II 2', () => {
  expect(compile(EXAMPLES[0]).analysis.loops).toMatchObject([{ stages: 4, schedule: { ii: 2 } }]);
});
