import { removeDeadCode } from '../ir/edit';
import { isHint } from '../ir/intrinsics';
import { simplifyLoops } from './loop-form';
import { type IrPass, counted } from './pass';

export const canonicalize: IrPass = {
  name: 'canonicalize',
  always: true,
  run(fn) {
    let removed = 0;
    for (const block of fn.blocks) {
      const kept = block.instructions.filter((instruction) => !isHint(instruction));
      removed += block.instructions.length - kept.length;
      block.instructions = kept;
    }
    removed += removeDeadCode(fn);
    const { preheader, latch, exit } = simplifyLoops(fn);
    const messages = [
      preheader > 0 &&
        `Added ${counted(preheader, 'preheader')}: a block that runs once, just before the loop.`,
      latch > 0 && `Led the back edges of ${counted(latch, 'loop')} through a single latch.`,
      exit > 0 && `Added ${counted(exit, 'exit block')} that only the loop can reach.`,
      removed > 0 && `Removed ${counted(removed, 'instruction')} that had no effect.`,
    ].filter((message) => message !== false);
    return {
      changed: messages.length > 0,
      stats: {
        preheadersAdded: preheader,
        latchesAdded: latch,
        exitsAdded: exit,
        instructionsRemoved: removed,
      },
      remarks: (messages.length > 0
        ? messages
        : ['The function is already in the form that the other passes expect.']
      ).map((message) => ({ message })),
    };
  },
};
