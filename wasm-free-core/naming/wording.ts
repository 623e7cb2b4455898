/** Says what a value is in the source's own terms: `a[i + 1]` rather than `%17`. Nothing but labels depends on it. */
import { Arithmetic } from '../analysis/arithmetic';
import type { LoopFacts } from '../analysis/loop-facts';
import { bodyOf } from '../analysis/loops';
import * as P from '../analysis/polynomial';
import { type MemoryAccess, accessOf, accessesIn } from '../ir/access';
import { byteOffsets, fieldIndex } from '../ir/addressing';
import { copyWith } from '../ir/copy';
import { instructionsOf } from '../ir/edit';
import { type ElementPointer, type Instruction, type Terminator, isPhi } from '../ir/instructions';
import { intrinsicOf } from '../ir/intrinsics';
import { sizeOf } from '../ir/layout';
import { OPCODES } from '../ir/opcodes';
import { FLOAT_NEGATED, NEGATED } from '../ir/predicates';
import { type Type, laneType } from '../ir/types';
import { type Value, local } from '../ir/values';
import { isRenaming, renamedOperand } from '../ir/renaming';
import {
  accessVerb,
  constantText,
  comparisonSymbol,
  intrinsicName,
  logicalOperands,
  typeName,
} from './spelling';
import { loadBehind, variableNames } from './variable-names';
import { isScattered, isTailMask, isVector, lanesIn, picksOf, splatBy } from '../ir/vectors';

export const ELIDED = '…';
const BRIEF_LENGTH = 18;
const MAX_NESTING = 3;

/** The table of all letters is slow to load, so it is asked only about what is not ASCII. */
const hasLetter = (text: string): boolean =>
  /[a-z]/i.test(text) || (/[^ -~…]/.test(text) && /\p{L}/u.test(text));

const isTransparent = (instruction: Instruction): boolean =>
  OPCODES[instruction.opcode].form === 'cast' || isRenaming(instruction);

export class Wording {
  private readonly arithmetic: Arithmetic;
  private readonly names: ReadonlyMap<string, string>;
  private accessTypes?: ReadonlyMap<string, Type>;
  private readonly briefs = new Map<string, string>();
  /** By access, where the words are the same at any depth. */
  private readonly cells = new Map<Instruction, string>();
  private readonly arrays = new Map<P.Variables, string>();
  private nesting = 0;
  /** How often the depth has had a say in some words. */
  private depthConsulted = 0;

  constructor(private readonly facts: LoopFacts) {
    this.names = variableNames(facts);
    const isNamedInvariant = (each: Instruction): boolean =>
      each.variable !== undefined && facts.induction.isInvariant(local(each));
    this.arithmetic = instructionsOf(facts.fn).some(isNamedInvariant)
      ? new Arithmetic(facts.fn, facts.layout, isNamedInvariant)
      : facts.induction.arithmetic;
  }

  /** Of what the loop loads or stores at an address. */
  private accessSizeAt(address: Value): number | undefined {
    const { loop, layout } = this.facts;
    this.accessTypes ??= new Map(
      accessesIn(bodyOf(loop)).map(({ address: at, type }) => [at.kind === 'local' ? at.id : '', type]),
    );
    const type = address.kind === 'local' ? this.accessTypes.get(address.id) : undefined;
    return type && sizeOf(layout, laneType(type));
  }

  /** What an instruction does: `load a[i]`, `a[i] * b[i]`, `… + k`. What is `fused` with it is spelt out too. */
  action(instruction: Instruction, fused: readonly Instruction[] = []): string {
    const access = accessOf(instruction);
    if (access) return `${accessVerb(access)} ${this.touched(access)}${this.guardOf(access)}`;
    if (fused.length > 1) return this.whole(instruction, fused);
    const text = this.formula(instruction, (operand) => this.brief(operand));
    if (!text.includes(ELIDED) || hasLetter(text)) return text;
    // With every name elided, one more level tells this operation from its neighbours.
    const last = instruction.operands.findLast((operand) => this.brief(operand) === ELIDED);
    const longer = this.formula(instruction, (operand) =>
      operand === last ? this.nested(operand) : this.brief(operand),
    );
    return longer.length <= BRIEF_LENGTH + 4 ? longer : text;
  }

  /** What a side exit does: `exit if a[i] == key`. */
  exit({ operands: [condition], targets }: Terminator): string {
    const leavesIfTrue = !this.facts.loop.labels.has(targets[0]);
    const test = this.computationOf(condition);
    if (leavesIfTrue || (test?.opcode !== 'icmp' && test?.opcode !== 'fcmp'))
      return `exit ${leavesIfTrue ? 'if' : 'unless'} ${this.describe(condition)}`;
    const opposite: Instruction =
      test.opcode === 'icmp'
        ? { ...test, predicate: NEGATED[test.predicate] }
        : { ...test, predicate: FLOAT_NEGATED[test.predicate] };
    return `exit if ${this.action(opposite)}`;
  }

  /** A name, a constant or an array element; anything longer is elided. */
  brief(value: Value): string {
    if (value.kind !== 'local') return constantText(value);
    const name = this.names.get(value.id);
    if (name !== undefined) return name;
    // Deeper down there is less room, and the words may differ.
    this.depthConsulted++;
    if (this.nesting > 0) return this.briefResult(value);
    let text = this.briefs.get(value.id);
    if (text === undefined) this.briefs.set(value.id, (text = this.briefResult(value)));
    return text;
  }

  private briefResult(value: Value): string {
    const definition = this.arithmetic.definitionOf(value);
    if (!definition) return ELIDED;
    const access = accessOf(definition);
    // Most results are plain arithmetic, which is only ever spelt out where it is invariant.
    if (OPCODES[definition.opcode].form === 'binary' && !this.facts.induction.isInvariant(value))
      return ELIDED;
    const text = this.deeper(() => {
      if (isTransparent(definition)) return this.brief(renamedOperand(definition));
      if (access) return this.touched(access);
      const earlier = isPhi(definition) ? loadBehind(this.facts, value) : undefined;
      if (earlier) return this.touched(earlier.load, earlier.bytesBack);
      const splat = this.splatOf(definition);
      if (splat) return this.brief(splat);
      if (isTailMask(definition)) return 'mask';
      const strided = this.stridedPart(definition);
      if (strided) return strided;
      return this.facts.induction.isInvariant(value) ? this.nested(value) : ELIDED;
    }, !isTransparent(definition));
    return text.length <= BRIEF_LENGTH ? text : ELIDED;
  }

  /** A value in full, one level deep: what an edge or a phi carries. */
  describe(value: Value): string {
    const text = this.brief(value);
    const definition = this.computationOf(value);
    return text === ELIDED && definition ? this.action(definition).replace(/^(load|gather) /, '') : text;
  }

  /** The array that an address points into, fit to be part of an IR name. */
  arrayOf(address: Value): string {
    const { variables } = this.arithmetic.read(address, 'modular');
    let name = this.arrays.get(variables);
    if (name === undefined) {
      const base = variables.asAddress()?.base;
      this.arrays.set(variables, (name = /^[A-Za-z_]\w*/.exec(base ? this.brief(base) : '')?.[0] ?? 'p'));
    }
    return name;
  }

  /** An address, counted in the elements that the loop loads or stores there, or else in bytes. */
  addressText(address: Value): string {
    const size = this.accessSizeAt(address);
    if (size !== undefined) return `&${this.cell(address, size)}`.replace('&*', '');
    const parts = P.splitAddress(this.arithmetic.read(address, 'modular'));
    if (!parts) return ELIDED;
    const terms = P.termsOf(parts.bytes);
    const unit = BigInt(this.accessSizeAt(parts.base) ?? 0);
    const inElements = unit > 0n && terms.every(({ coefficient }) => coefficient % unit === 0n);
    const offset = inElements ? this.sum(terms, unit) : `${this.sum(terms)} bytes`;
    return `${this.brief(parts.base)} + ${offset}`.replace('+ -', '- ');
  }

  private guardOf(access: MemoryAccess): string {
    return access.masked ? this.condition(access.instruction.operands[access.addressOperand + 1]) : '';
  }

  /** ` if x > 0`. The mask of the loop's tail goes without saying, since nearly everything is under it. */
  private condition(mask: Value): string {
    if (!isVector(mask)) return ` if ${this.short(mask)}`;
    const [made, isTail] = [this.arithmetic.definitionOf(mask), (value: Value) => this.isTail(value)];
    if (!made || isTail(mask)) return mask.kind === 'local' && !made ? ` if ${this.brief(mask)}` : '';
    const joins =
      (made.opcode === 'and' || made.opcode === 'select') && made.operands.slice(0, 2).some(isTail);
    return ` if ${this.short((joins && made.operands.find((each) => !isTail(each))) || mask)}`;
  }

  private isTail(mask: Value): boolean {
    const made = this.arithmetic.definitionOf(mask);
    return made !== undefined && isTailMask(made);
  }

  /** `table[index[i:4]]`: the cells that a vector of addresses points at. */
  private scattered(addresses: Value, size: number): string {
    const gep = this.arithmetic.definitionOf(addresses);
    if (gep?.opcode !== 'getelementptr') return `*${this.brief(addresses)}`;
    const { offset, indices } = byteOffsets(this.facts.layout, gep);
    const [base, unit] = [gep.operands[0], BigInt(Math.max(size, 1))];
    const inner = isVector(base) ? this.deeper(() => this.scattered(base, size)) : undefined;
    const terms = [
      ...indices.map(({ index, scale }) =>
        scale % unit !== 0n ? ELIDED : `${scale === unit ? '' : `${scale / unit}*`}${this.short(index)}`,
      ),
      ...(offset === 0n ? [] : [offset % unit === 0n ? String(offset / unit) : ELIDED]),
    ].join(' + ');
    const text = inner?.endsWith(']') ? `${inner.slice(0, -1)} + ${terms}]` : `${this.brief(base)}[${terms}]`;
    return text.replace('+ -', '- ');
  }

  /** What an access touches. `a[i:4]` is the four elements from `a[i]` on. */
  touched(access: MemoryAccess, bytesBack = 0n): string {
    const known = bytesBack === 0n ? this.cells.get(access.instruction) : undefined;
    if (known !== undefined) return known;
    const { depthConsulted } = this;
    const text = this.touchedAfresh(access, bytesBack);
    if (bytesBack === 0n && this.depthConsulted === depthConsulted) this.cells.set(access.instruction, text);
    return text;
  }

  private touchedAfresh({ instruction, address, type }: MemoryAccess, bytesBack: bigint): string {
    const size = sizeOf(this.facts.layout, laneType(type));
    if (isScattered(instruction)) return this.scattered(address, size);
    const first = this.cell(address, size, bytesBack);
    if (type.kind !== 'vector' || type.lanes === 1) return first;
    return first.endsWith(']')
      ? `${first.slice(0, -1)}:${type.lanes}]`
      : `${first.replace(/^\*/, '')}[0:${type.lanes}]`;
  }

  /** The memory at an address: `a[2*i + 1]`, `*p`, `points[i].x`. */
  cell(address: Value, size: number, bytesBack = 0n): string {
    const gep = this.arithmetic.definitionOf(address);
    const path = gep?.opcode === 'getelementptr' && bytesBack === 0n ? this.memberPath(gep) : undefined;
    if (path !== undefined) return path;
    const parts = P.splitAddress(P.plus(this.arithmetic.read(address, 'modular'), -bytesBack));
    if (!parts) return `*${this.brief(address)}`;
    const base = this.brief(parts.base);
    const unit = BigInt(Math.max(size, 1));
    const terms = P.termsOf(parts.bytes);
    if (terms.length === 0)
      return parts.base.kind === 'global' || this.isVariable(parts.base)
        ? base
        : this.facts.induction.isInvariant(parts.base)
          ? `${base}[0]`
          : `*${base}`;
    if (terms.some(({ coefficient }) => coefficient % unit !== 0n))
      return `*(${base} + ${this.sum(terms)} bytes)`;
    return `${base}[${this.sum(terms, unit)}]`;
  }

  /** A stack slot that holds one scalar, as every variable has until canonicalize has run. */
  private isVariable(address: Value): boolean {
    const slot = this.arithmetic.definitionOf(address);
    return slot?.opcode === 'alloca' && !['array', 'struct'].includes(slot.elementType.kind);
  }

  /** Rows of arrays and members of structs are spelt as they were indexed. */
  private memberPath(gep: ElementPointer): string | undefined {
    if (gep.operands.length <= 2) return undefined;
    const [base, first, ...rest] = gep.operands;
    const isZero = first.kind === 'int' && first.value === 0n;
    const outer = this.arithmetic.definitionOf(base);
    const index = (value: Value): string =>
      `[${this.sum(P.termsOf(this.arithmetic.read(value, 'modular')))}]`;
    const owner =
      outer?.opcode === 'getelementptr' && isZero
        ? this.deeper(() => this.cell(base, sizeOf(this.facts.layout, gep.elementType)))
        : undefined;
    let text = isZero ? (owner ?? this.brief(base)) : `${this.brief(base)}${index(first)}`;
    let type = gep.elementType;
    for (const [position, operand] of rest.entries()) {
      if (type.kind === 'struct') {
        const throughPointer = position === 0 && isZero && owner === undefined && base.kind !== 'global';
        text += `${throughPointer ? '->' : '.'}${type.fieldNames?.[fieldIndex(operand)] ?? `field${fieldIndex(operand)}`}`;
        type = type.fields[fieldIndex(operand)];
      } else {
        text += index(operand);
        if (type.kind === 'array' || type.kind === 'vector') type = type.element;
      }
    }
    return text;
  }

  /** Counted in `unit`, which divides every coefficient. */
  private sum(terms: readonly P.Term[], unit = 1n): string {
    const spell = ({ value }: P.Atom): string => {
      const text = this.brief(value);
      return text === ELIDED && terms.length === 1 ? this.short(value) : text;
    };
    let text = '';
    P.inWritingOrder(terms).forEach(({ coefficient, atoms }) => {
      const size = P.magnitude(coefficient / unit);
      const factors = atoms.map(spell).join('*');
      const product = atoms.length === 0 ? size : size === 1n ? factors : `${size}*${factors}`;
      const sign = coefficient < 0n ? '-' : '+';
      text += text !== '' ? ` ${sign} ${product}` : sign === '-' ? `-${product}` : product;
    });
    return text || '0';
  }

  /** Every k-th element of a wide load is what the source calls `a[k*i + 1]`. */
  private stridedPart(shuffle: Instruction): string | undefined {
    const source =
      shuffle.opcode === 'shufflevector' ? this.arithmetic.definitionOf(shuffle.operands[0]) : undefined;
    if (source?.opcode !== 'load') return undefined;
    const picks = picksOf(shuffle);
    const [first, ways] = [picks[0], Math.ceil(lanesIn(source.type) / picks.length)];
    if (first === undefined || ways < 2 || picks.some((pick, index) => pick !== first + index * ways))
      return undefined;
    const size = sizeOf(this.facts.layout, laneType(source.type));
    return this.cell(source.operands[0], size, BigInt(-first * size));
  }

  /** The scalar that this instruction puts into every lane. */
  private splatOf(instruction: Instruction): Value | undefined {
    return instruction.opcode === 'shufflevector'
      ? splatBy(instruction, this.arithmetic.definitionOf(instruction.operands[0]))
      : undefined;
  }

  private short(value: Value): string {
    const text = this.deeper(() => this.describe(value));
    return text.length <= BRIEF_LENGTH ? text : ELIDED;
  }

  private computationOf(value: Value): Instruction | undefined {
    let definition = this.arithmetic.definitionOf(value);
    while (definition && isTransparent(definition))
      definition = this.arithmetic.definitionOf(renamedOperand(definition));
    return definition && !isPhi(definition) ? definition : undefined;
  }

  /** `sum + a[i] * b[i]`, with brackets wherever C's precedence is not known to all. */
  private whole(instruction: Instruction, fused: readonly Instruction[]): string {
    const { 0: mask, 1: chosen } = instruction.operands;
    const predicated = instruction.opcode === 'select' && isVector(mask) && this.computationOf(chosen);
    // A select that is fused is no choice between two results: it switches lanes of the operation off.
    if (predicated !== false)
      return `${predicated && fused.some(({ id }) => id === predicated.id) ? this.whole(predicated, fused) : this.brief(chosen)}${this.condition(mask)}`;
    const last = this.arithmetic.definitionOf(instruction.operands[instruction.operands.length - 1]);
    // An accumulator reads best first, wherever the optimiser left it.
    const swaps = OPCODES[instruction.opcode].commutative && last && isPhi(last);
    const operands = swaps ? instruction.operands.toReversed() : instruction.operands;
    return this.formula(copyWith(instruction, instruction.id, operands), (operand) => {
      const inner = this.computationOf(operand);
      if (!inner || !fused.some(({ id }) => id === inner.id)) return this.brief(operand);
      const outerNoun = OPCODES[instruction.opcode].noun;
      const innerNoun = OPCODES[inner.opcode].noun;
      const isPlain =
        innerNoun === 'call' ||
        innerNoun === 'negate' ||
        (outerNoun === 'call' && isVector(operand)) ||
        (innerNoun === 'select' && this.isTail(inner.operands[0])) ||
        (innerNoun === 'multiply' && (outerNoun === 'add' || outerNoun === 'subtract')) ||
        (innerNoun === 'add' && outerNoun === 'add' && operand === operands[0]);
      return isPlain ? this.whole(inner, fused) : `(${this.whole(inner, fused)})`;
    });
  }

  private nested(value: Value): string {
    const definition = this.computationOf(value);
    if (!definition || accessOf(definition)) return ELIDED;
    const text = this.deeper(() => this.formula(definition, (operand) => this.brief(operand)));
    return definition.opcode === 'call' || text === ELIDED ? text : `(${text})`;
  }

  private deeper(text: () => string, counts = true): string {
    this.depthConsulted++;
    if (this.nesting >= MAX_NESTING) return ELIDED;
    const cost = counts ? 1 : 1 / 8;
    this.nesting += cost;
    const result = text();
    this.nesting -= cost;
    return result;
  }

  private formula(instruction: Instruction, spell: (operand: Value) => string): string {
    const { opcode, operands, type } = instruction;
    const texts = operands.map(spell);
    const { 0: a, 1: b, 2: c } = texts;
    const { form, symbol, noun } = OPCODES[opcode];
    if (opcode === 'icmp' || opcode === 'fcmp') return `${a} ${comparisonSymbol(instruction.predicate)} ${b}`;
    const logical = logicalOperands(instruction);
    if (logical) return `${spell(logical.left)} ${logical.symbol} ${spell(logical.right)}`;
    if (form === 'binary' && noun === 'add' && /^-\d/.test(b)) return `${a} - ${b.slice(1)}`;
    if (form === 'binary') return `${a} ${symbol} ${b}`;
    if (form === 'cast') return `(${typeName(type, opcode === 'zext')})${a}`;
    if (opcode === 'fneg') return `-${a}`;
    if (opcode === 'select') return `${a} ? ${b} : ${c}`;
    if (opcode === 'getelementptr' && isVector(instruction))
      return `&${this.scattered(local(instruction), sizeOf(this.facts.layout, instruction.elementType))}`;
    if (opcode === 'getelementptr') return this.addressText(local(instruction));
    if (opcode === 'br') return 'branch back';
    const splat = this.splatOf(instruction);
    if (splat) return `splat(${spell(splat)})`;
    const strided = this.stridedPart(instruction);
    if (strided) return `pick ${strided}`;
    if (opcode === 'extractelement' && isVector(operands[0])) return `lane ${b} of ${a}`;
    const intrinsic = intrinsicOf(instruction);
    const name = intrinsic ? intrinsicName(intrinsic) : opcode === 'call' ? instruction.callee : noun;
    // Flags, lane numbers and the mask of the tail say nothing about what is computed.
    const isShown = (operand: Value): boolean =>
      opcode === 'shufflevector' || intrinsic?.startsWith('arm.mve.')
        ? operand.kind === 'local' && !this.isTail(operand)
        : operand.kind !== 'int' || operand.type.bits > 1;
    return `${name}(${texts.filter((_, index) => isShown(operands[index])).join(', ')})`;
  }
}
