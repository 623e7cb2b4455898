/** The module's metadata: the C type of each access, as clang writes it, and what pragmas say about loops. */
import { fieldOffset } from '../../../ir/layout';
import type { MetadataTuple } from '../../../ir/module';
import type { LoopHints } from '../syntax';
import { type CType, LAYOUT, type Struct } from '../types';

export class Metadata {
  readonly tuples = new Map<string, MetadataTuple>();
  private readonly references = new Map<string, string>();
  private readonly structs = new Map<Struct, string>();

  private intern(tuple: MetadataTuple): string {
    const key = tuple.join();
    const reference = this.references.get(key) ?? `!${this.tuples.size}`;
    this.references.set(key, reference);
    this.tuples.set(reference, tuple);
    return reference;
  }

  private typeNode(type: CType): string {
    const char = this.intern(['"omnipotent char"', this.intern(['"Simple C/C++ TBAA"']), '0']);
    if (type.kind === 'pointer') return this.intern(['"any pointer"', char, '0']);
    if ('name' in type && type.name !== 'char') return this.intern([`"${type.name}"`, char, '0']);
    if (type.kind !== 'struct' || !type.struct.body) return char;
    const { members, ir } = type.struct.body;
    const node =
      this.structs.get(type.struct) ??
      this.intern([
        `"${ir.name}"`,
        ...members.flatMap((member, index) => [
          this.typeNode(member.type),
          `${fieldOffset(LAYOUT, ir, index)}`,
        ]),
      ]);
    this.structs.set(type.struct, node);
    return node;
  }

  /** The `!tbaa` tag of a scalar. `owner` is the array or struct of which it is the part at `index`. */
  accessTag(type: CType, owner?: CType, index = 0): string {
    const accessed = this.typeNode(type);
    if (owner?.kind !== 'struct' || !owner.struct.body) return this.intern([accessed, accessed, '0']);
    return this.intern([
      this.typeNode(owner),
      accessed,
      `${fieldOffset(LAYOUT, owner.struct.body.ir, index)}`,
    ]);
  }

  /** The attachments of a loop's back edge. */
  backEdge({ disabled, ii, ivdep, vectorWidth, trips }: LoopHints): Record<string, string> | undefined {
    const attachments: Record<string, string> = {};
    const options: string[] = [];
    if (disabled) options.push(this.intern(['"llvm.loop.pipeline.disable"', 'i1 true']));
    if (ii !== undefined) options.push(this.intern(['"llvm.loop.pipeline.initiationinterval"', `${ii}`]));
    if (vectorWidth) options.push(this.intern(['"llvm.loop.vectorize.width"', `${vectorWidth}`]));
    if (options.length > 0) attachments['llvm.loop'] = this.intern([`!${this.tuples.size}`, ...options]);
    if (ivdep) attachments['loopstage.ivdep'] = '!{}';
    if (trips) attachments['loopstage.trips'] = `!{i64 ${trips.min}, i64 ${trips.max}}`;
    return Object.keys(attachments).length > 0 ? attachments : undefined;
  }
}
