/** How an opcode is written and typed. Opcodes of one form share their syntax. */
export type Form = 'binary' | 'unary' | 'cast' | 'compare' | 'other' | 'terminator';

export interface OpcodeFacts {
  readonly form: Form;
  /** What a sentence calls it: "the multiply". */
  readonly noun: string;
  /** Its operator in C. */
  readonly symbol?: string;
  readonly commutative?: true;
  /** Undefined behaviour on some operands, so it must not run unless the original would. */
  readonly mayTrap?: true;
}

const TABLE = {
  add: { form: 'binary', noun: 'add', symbol: '+', commutative: true },
  sub: { form: 'binary', noun: 'subtract', symbol: '-' },
  mul: { form: 'binary', noun: 'multiply', symbol: '*', commutative: true },
  udiv: { form: 'binary', noun: 'divide', symbol: '/', mayTrap: true },
  sdiv: { form: 'binary', noun: 'divide', symbol: '/', mayTrap: true },
  urem: { form: 'binary', noun: 'remainder', symbol: '%', mayTrap: true },
  srem: { form: 'binary', noun: 'remainder', symbol: '%', mayTrap: true },
  shl: { form: 'binary', noun: 'shift', symbol: '<<' },
  lshr: { form: 'binary', noun: 'shift', symbol: '>>' },
  ashr: { form: 'binary', noun: 'shift', symbol: '>>' },
  and: { form: 'binary', noun: 'and', symbol: '&', commutative: true },
  or: { form: 'binary', noun: 'or', symbol: '|', commutative: true },
  xor: { form: 'binary', noun: 'xor', symbol: '^', commutative: true },
  fadd: { form: 'binary', noun: 'add', symbol: '+', commutative: true },
  fsub: { form: 'binary', noun: 'subtract', symbol: '-' },
  fmul: { form: 'binary', noun: 'multiply', symbol: '*', commutative: true },
  fdiv: { form: 'binary', noun: 'divide', symbol: '/' },
  frem: { form: 'binary', noun: 'remainder', symbol: '%' },
  fneg: { form: 'unary', noun: 'negate', symbol: '-' },
  freeze: { form: 'unary', noun: 'freeze' },
  trunc: { form: 'cast', noun: 'truncate' },
  zext: { form: 'cast', noun: 'extend' },
  sext: { form: 'cast', noun: 'extend' },
  fptrunc: { form: 'cast', noun: 'convert' },
  fpext: { form: 'cast', noun: 'convert' },
  fptoui: { form: 'cast', noun: 'convert' },
  fptosi: { form: 'cast', noun: 'convert' },
  uitofp: { form: 'cast', noun: 'convert' },
  sitofp: { form: 'cast', noun: 'convert' },
  ptrtoint: { form: 'cast', noun: 'cast' },
  inttoptr: { form: 'cast', noun: 'cast' },
  bitcast: { form: 'cast', noun: 'cast' },
  addrspacecast: { form: 'cast', noun: 'cast' },
  icmp: { form: 'compare', noun: 'compare' },
  fcmp: { form: 'compare', noun: 'compare' },
  select: { form: 'other', noun: 'select' },
  phi: { form: 'other', noun: 'phi' },
  alloca: { form: 'other', noun: 'stack slot' },
  load: { form: 'other', noun: 'load', mayTrap: true },
  store: { form: 'other', noun: 'store', mayTrap: true },
  getelementptr: { form: 'other', noun: 'address' },
  call: { form: 'other', noun: 'call' },
  extractelement: { form: 'other', noun: 'extract' },
  insertelement: { form: 'other', noun: 'insert' },
  shufflevector: { form: 'other', noun: 'shuffle' },
  extractvalue: { form: 'other', noun: 'extract' },
  insertvalue: { form: 'other', noun: 'insert' },
  br: { form: 'terminator', noun: 'branch' },
  switch: { form: 'terminator', noun: 'switch' },
  ret: { form: 'terminator', noun: 'return' },
  unreachable: { form: 'terminator', noun: 'unreachable' },
} as const satisfies Record<string, OpcodeFacts>;

export type Opcode = keyof typeof TABLE;
export type OpcodeOfForm<F extends Form> = {
  [O in Opcode]: (typeof TABLE)[O]['form'] extends F ? O : never;
}[Opcode];

/** The one place for facts about opcodes. */
export const OPCODES: Readonly<Record<Opcode, OpcodeFacts>> = TABLE;

export const isOpcode = (word: string): word is Opcode => Object.hasOwn(TABLE, word);
