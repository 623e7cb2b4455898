/** The instruction for each operator and conversion on numbers and pointers. */
import type { Span } from '../../../diagnostics';
import type { FloatPredicate, IntPredicate } from '../../../ir/instructions';
import type { OpcodeOfForm } from '../../../ir/opcodes';
import { I1, sameType } from '../../../ir/types';
import type { Value } from '../../../ir/values';
import type { ArithmeticOperator, Comparison } from '../checked';
import { type CType, bytesOf, irType, isBool, isSigned } from '../types';
import type { Emitter } from './emitter';
import { scalarConstant } from './globals';

type Opcode = OpcodeOfForm<'binary'>;

const OPERATORS: Record<
  ArithmeticOperator,
  readonly [name: string, signed: Opcode, unsigned: Opcode, floating?: Opcode]
> = {
  '+': ['add', 'add', 'add', 'fadd'],
  '-': ['sub', 'sub', 'sub', 'fsub'],
  '*': ['mul', 'mul', 'mul', 'fmul'],
  '/': ['div', 'sdiv', 'udiv', 'fdiv'],
  '%': ['rem', 'srem', 'urem'],
  '&': ['and', 'and', 'and'],
  '|': ['or', 'or', 'or'],
  '^': ['xor', 'xor', 'xor'],
  '<<': ['shl', 'shl', 'shl'],
  '>>': ['shr', 'ashr', 'lshr'],
};

const PREDICATES: Record<
  Comparison,
  readonly [signed: IntPredicate, unsigned: IntPredicate, floating: FloatPredicate]
> = {
  '==': ['eq', 'eq', 'oeq'],
  '!=': ['ne', 'ne', 'une'],
  '<': ['slt', 'ult', 'olt'],
  '<=': ['sle', 'ule', 'ole'],
  '>': ['sgt', 'ugt', 'ogt'],
  '>=': ['sge', 'uge', 'oge'],
};

function castOpcode(from: CType, to: CType): OpcodeOfForm<'cast'> {
  const widens = bytesOf(to) > bytesOf(from);
  if (from.kind === 'pointer') return 'ptrtoint';
  if (to.kind === 'pointer') return 'inttoptr';
  if (from.kind === 'floating' && to.kind === 'floating') return widens ? 'fpext' : 'fptrunc';
  if (from.kind === 'floating') return isSigned(to) ? 'fptosi' : 'fptoui';
  if (to.kind === 'floating') return isSigned(from) ? 'sitofp' : 'uitofp';
  return widens ? (isSigned(from) ? 'sext' : 'zext') : 'trunc';
}

export class Scalars {
  constructor(private readonly emitter: Emitter) {}

  arithmetic(operator: ArithmeticOperator, type: CType, left: Value, right: Value, span: Span): Value {
    const [name, signed, unsigned, floating = signed] = OPERATORS[operator];
    const opcode = type.kind === 'floating' ? floating : isSigned(type) ? signed : unsigned;
    const flags = isSigned(type) && '+-*'.includes(operator) ? ['nsw'] : [];
    return this.emitter.emit(name, span, { opcode, flags, type: left.type, operands: [left, right] });
  }

  negate(type: CType, value: Value, span: Span): Value {
    if (type.kind !== 'floating') return this.arithmetic('-', type, scalarConstant(type, 0), value, span);
    return this.emitter.emit('neg', span, { opcode: 'fneg', type: value.type, operands: [value] });
  }

  compare(operator: Comparison, type: CType, left: Value, right: Value, span: Span): Value {
    const [signed, unsigned, floating] = PREDICATES[operator];
    const test =
      type.kind === 'floating'
        ? ({ opcode: 'fcmp', predicate: floating } as const)
        : ({ opcode: 'icmp', predicate: isSigned(type) ? signed : unsigned } as const);
    return this.emitter.emit('cmp', span, { ...test, type: I1, operands: [left, right] });
  }

  isTrue(type: CType, value: Value, span: Span): Value {
    return this.compare('!=', type, value, scalarConstant(type, 0), span);
  }

  /** An `i1` as C's 0 or 1. */
  fromTruth(truth: Value, to: CType, span: Span): Value {
    return this.emitter.emit('conv', span, { opcode: 'zext', type: irType(to), operands: [truth] });
  }

  convert(value: Value, from: CType, to: CType, span: Span): Value {
    if (to.kind === 'void') return value;
    if (isBool(to)) return this.fromTruth(this.isTrue(from, value, span), to, span);
    const type = irType(to);
    return sameType(value.type, type)
      ? value
      : this.emitter.emit('conv', span, { opcode: castOpcode(from, to), type, operands: [value] });
  }
}
