import type { Example } from '../example';
import earlyExit from './early-exit.c?raw';
import latchRule from './latch-rule.c?raw';
import rowSums from './row-sums.c?raw';

export const hardwareLoopsExamples: readonly Example[] = [
  {
    title: 'One counter for a nest',
    shows: 'The inner loop gets the hardware counter, so the outer loop cannot.',
    source: rowSums,
    target: 'hexagon',
    step: 'hardware-loops/exits',
  },
  {
    title: 'No counter past an early exit',
    shows: 'Arm wants one count for the whole loop, and an exit on data has none.',
    source: earlyExit,
    target: 'cortex-m55',
    step: 'hardware-loops/target',
  },
  {
    title: 'The latch rule',
    shows: 'Without rotation, a counter in a register is refused and an implicit one is not.',
    source: latchRule,
    target: 'vliw4',
    options: { rotate: false, hardwareLoops: 'register' },
    step: 'hardware-loops/counter',
  },
];
