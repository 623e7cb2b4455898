import { expect } from 'vitest';
import type { Input } from '../document/document';
import { verifyFunction } from '../ir/verifier';
import { LIMITS } from '../limits';
import { analyze } from '../pipeline';
import type { ScheduledLoop } from '../results';
import { checkSchedule } from '../schedule/check';
import { parseModule } from './parse';

/** Expects the one loop of the input to be scheduled legally, and the output to be valid IR that computes the same. */
export function expectSoundPipeline(input: Input): ScheduledLoop {
  const { diagnostics, loops, llvm, machine } = analyze(input);
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(loops).toHaveLength(1);
  const [loop] = loops;
  if (loop.status === 'declined') return expect.fail(`declined: ${loop.reason}`);
  expect(checkSchedule(loop.problem, loop.schedule)).toEqual([]);
  expect(parseModule(llvm).functions.flatMap(verifyFunction)).toEqual([]);
  if (!machine?.nonFaultingLoads) expect(llvm).not.toContain('!speculative');
  const { status, reason } = loop.verification;
  if (loop.stages <= LIMITS.expandedStages) expect(status, reason).toBe('passed');
  return loop;
}
