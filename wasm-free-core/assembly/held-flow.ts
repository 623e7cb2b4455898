/** A loop's values as its registers hold them: how wide each is there, and what fills the bits above a narrow one. */
import { type SimpleLoop, bodyOf } from '../analysis/loops';
import { accessOf } from '../ir/access';
import { type Instruction, incomingValue, isPhi } from '../ir/instructions';
import { intrinsicOf } from '../ir/intrinsics';
import type { Func } from '../ir/module';
import { type Type, intType } from '../ir/types';
import { type Local, type Value, local } from '../ir/values';
import { type Storage, filesOf, storageIn } from '../registers/files';
import { Dataflow } from '../select/dataflow';
import { type Extensions, freeExtensions } from '../select/extensions';
import { intBits } from '../select/widths';
import type { Machine } from '../target/machine';

export type Fill = 'sext' | 'zext';

const MAX_DEPTH = 6;

const readsSigned = (reader: Instruction): boolean =>
  /^(s(?!elect|ub|hl|tore)|ashr|abs)/.test(
    'predicate' in reader ? reader.predicate : (intrinsicOf(reader) ?? reader.opcode),
  );

export class HeldFlow extends Dataflow {
  /** Every load fills its register one way or the other. */
  override readonly extensions: Extensions;
  readonly storageOf: (value: Local) => Storage;
  /** By id, the fill that a free extension counts on. */
  private readonly promised = new Map<string, Fill>();

  constructor(
    fn: Func,
    readonly loop: SimpleLoop,
    readonly machine: Machine,
  ) {
    super(fn, loop, machine);
    this.storageOf = storageIn(loop, new Dataflow(fn, loop, machine), machine);
    const { free, ofLoads } = freeExtensions(loop);
    const fills = new Map(ofLoads);
    for (const each of bodyOf(loop)) {
      if (accessOf(each)?.writes === false && !fills.has(each.id))
        fills.set(each.id, this.usersOf(each).some(readsSigned) ? 'sext' : 'zext');
      if (free.has(each.id)) this.promise(each.operands[0], each.opcode === 'sext' ? 'sext' : 'zext');
    }
    this.extensions = { free, ofLoads: fills };
  }

  override typeOf(value: Value): Type {
    const { registerBits } = this.machine;
    if (value.kind !== 'local' || intBits(value) <= registerBits) return super.typeOf(value);
    const { file, width } = this.storageOf(value);
    const held = width * (filesOf(this.machine)[file].bits ?? registerBits);
    return intType(Math.min(held, intBits(value)));
  }

  /** How the narrow constants and invariants that an instruction reads must be filled. */
  fillFor({ id }: Instruction): Fill | undefined {
    return this.promised.get(id);
  }

  isFilled(value: Value, fill: Fill, depth = 0): boolean {
    if (value.kind === 'int') return fill === 'sext' || value.value >= 0n;
    const source = this.sourceOf(value);
    if (!source || depth > MAX_DEPTH) return false;
    if (accessOf(source)) return this.extensions.ofLoads.get(source.id) === fill;
    if (this.promised.has(source.id)) return this.promised.get(source.id) === fill;
    const holds = (operand: Value): boolean => this.isFilled(operand, fill, depth + 1);
    const [, right] = source.operands;
    if (source.opcode === 'and' && right.kind === 'int' && right.value >= 0n) return true;
    const passed = this.passedOn(source);
    if (passed) return passed.every(holds);
    if (source.opcode === 'extractelement' && !this.isVector(source)) return holds(source.operands[0]);
    return source.opcode === 'zext' || source.opcode === fill;
  }

  /** The operands whose upper bits become its own. */
  private passedOn(source: Instruction): readonly Value[] | undefined {
    if (isPhi(source)) return [incomingValue(source, this.loop.latch.label)];
    if (source.opcode === 'select') return source.operands.slice(1);
    return ['and', 'or', 'xor'].includes(source.opcode) ? source.operands : undefined;
  }

  private promise(value: Value, fill: Fill): void {
    const open = [value];
    for (const each of open) {
      const source = this.sourceOf(each);
      if (!source || this.promised.has(source.id) || accessOf(source)) continue;
      const [left, right] = source.operands;
      if (source.opcode === 'and' && right.kind === 'int' && right.value >= 0n) continue;
      this.promised.set(source.id, fill);
      open.push(...(this.passedOn(source) ?? (/^[la]shr$/.test(source.opcode) ? [left] : [])));
    }
  }

  /** Whether an instruction that is wider than a register works on its lowest part alone. */
  isNarrowed(reader: Instruction): boolean {
    const typed = 'predicate' in reader ? reader.operands : [local(reader)];
    return (
      reader.opcode === 'getelementptr' ||
      typed.some((each) => intBits({ type: this.typeOf(each) }) < intBits(each))
    );
  }
}
