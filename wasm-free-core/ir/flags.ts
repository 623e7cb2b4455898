import type { Opcode } from './opcodes';

export const FAST_MATH_FLAGS = ['fast', 'reassoc', 'nnan', 'ninf', 'nsz', 'arcp', 'contract', 'afn'];

const GROUPS: readonly (readonly [readonly Opcode[], readonly string[]])[] = [
  [
    ['add', 'sub', 'mul', 'shl', 'trunc'],
    ['nuw', 'nsw'],
  ],
  [['udiv', 'sdiv', 'lshr', 'ashr'], ['exact']],
  [['or'], ['disjoint']],
  [['zext', 'uitofp'], ['nneg']],
  [['icmp'], ['samesign']],
  [['getelementptr'], ['inbounds', 'nusw', 'nuw']],
  [['load', 'store'], ['volatile']],
  [['fadd', 'fsub', 'fmul', 'fdiv', 'frem', 'fneg', 'fcmp', 'fptrunc', 'fpext'], FAST_MATH_FLAGS],
  [['select', 'phi', 'call'], FAST_MATH_FLAGS],
];

const ALLOWED = new Map(GROUPS.flatMap(([opcodes, flags]) => opcodes.map((opcode) => [opcode, flags])));
const EVERY_FLAG = new Set(GROUPS.flatMap(([, flags]) => flags));

export const isFlag = (word: string): boolean => EVERY_FLAG.has(word);

export const allowsFlag = (opcode: Opcode, flag: string): boolean =>
  ALLOWED.get(opcode)?.includes(flag) ?? false;
