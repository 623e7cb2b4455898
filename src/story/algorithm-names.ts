import type { Options } from '../../wasm-free-core';

export const ALGORITHM_NAMES: Record<NonNullable<Options['scheduler' | 'expander']>, string> = {
  swing: 'Swing',
  iterative: 'Iterative (Rau)',
  lam: 'Lam',
  exact: 'Exact',
  peel: 'Peeling',
  classic: 'Classic',
  unroll: 'Unrolled kernel',
  'kernel-only': 'Kernel only',
};
