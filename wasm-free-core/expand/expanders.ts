import { classic } from './classic';
import { peeling } from './expand';
import type { Expander } from './expander';
import { kernelOnly } from './kernel-only';
import type { ExpansionStyle } from './run-plan';
import { unrolled } from './unrolled';

export const EXPANDER_OF: Readonly<Record<ExpansionStyle, Expander>> = {
  peel: peeling,
  classic,
  unroll: unrolled,
  'kernel-only': kernelOnly,
};
