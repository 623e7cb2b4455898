import type { Example } from '../example';
import lateReader from './late-reader.c?raw';
import overwritten from './overwritten.c?raw';

export const forwardOpTreeExamples: readonly Example[] = [
  {
    title: 'Forward a tree',
    shows: 'A value is computed again where it is read, and the original goes.',
    source: lateReader,
    target: 'vliw4',
    step: 'forward-op-tree',
  },
  {
    title: 'A load that must stay',
    shows: 'A store under an if forbids forwarding. Try “forward the load anyway”.',
    source: overwritten,
    target: 'vliw4',
    step: 'forward-op-tree',
  },
];
