import { describe, expect, it } from 'vitest';
import { analyze } from '../pipeline';
import { speculationText } from './speculation-text';
import { toSummary } from './summary';
import { talliesOf } from './tallies';

const loopOf = (name, body) => `
define i32 @${name}(i32 %n, ptr noalias %a) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i32, ptr %a, i32 %i
  %x = load i32, ptr %at
  ${body}
latch:
  %next = add nsw i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %i
}`;

const SEARCH = loopOf('search', '%found = icmp eq i32 %x, 3\n br i1 %found, label %done, label %latch');
const SCALE = loopOf('scale', '%y = mul i32 %x, %x\n store i32 %y, ptr %at\n br label %latch');
const CALLS = `declare void @log(i32)\n${loopOf('calls', 'call void @log(i32 %x)\n br label %latch')}`;

describe('tallies', () => {
  const analysis = analyze({ source: SEARCH + SCALE + `\n${CALLS}` });

  it('count the loops by what became of them', () => {
    expect(talliesOf(analysis.loops)).toEqual({
      loops: 3,
      withSideExits: 1,
      declined: { instruction: 1 },
      pipelined: 1,
      singleStage: 1,
      boundByResources: 1,
      boundByRecurrences: 1,
      miiSum: 5,
      iiSum: 5,
      atMii: 2,
    });
  });

  it('close the summary', () => {
    expect(toSummary(analysis)).toMatch(
      /In all: 3 loops seen\n.*1 pipelined, 1 in a single stage.*\n +Declined +1\n +1 with a call/,
    );
  });
});

describe('what non-faulting loads buy', () => {
  it('is a cycle on a target whose count is a compare and a branch', () => {
    const [loop] = analyze({ source: SEARCH, target: 'ultrasparc' }).loops;
    expect(speculationText(loop)).toContain('Without them, II would be 3 instead of 2.');
  });

  it('is told from both sides, with the II of each', () => {
    const [waiting] = analyze({ source: SEARCH }).loops;
    expect(speculationText(waiting)).toContain('With non-faulting loads, II would be 1 instead of 4.');
    const [early] = analyze({ source: SEARCH, target: 'itanium2' }).loops;
    expect(speculationText(early)).toMatch(
      /^“load\.s a\[i\]” runs ahead of an exit.* Without them, II would be \d instead of 1\.$/,
    );
  });
});
