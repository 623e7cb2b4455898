// Maps the older forms of LLVM's intrinsics to those of LLVM 22.
import type { Call } from '../../ir/instructions';
import { intrinsicCallee, intrinsicOf } from '../../ir/intrinsics';
import { type Type, laneType } from '../../ir/types';

interface Form {
  /** The types in its name: an operand's by position, or the result's. */
  readonly overloads: readonly (number | 'result')[];
  /** The alignment was once an operand, and is now an attribute of the pointers. */
  readonly alignment?: {
    readonly oldCount: number;
    readonly operand: number;
    readonly pointers: readonly number[];
  };
}

const MASKED_READ: Form = { overloads: ['result', 0], alignment: { oldCount: 4, operand: 1, pointers: [0] } };
const MASKED_WRITE: Form = { overloads: [0, 1], alignment: { oldCount: 4, operand: 2, pointers: [1] } };
const COPY: Form = { overloads: [0, 1, 2], alignment: { oldCount: 5, operand: 3, pointers: [0, 1] } };
const FORMS = new Map<string, Form>([
  ['masked.load', MASKED_READ],
  ['masked.gather', MASKED_READ],
  ['masked.store', MASKED_WRITE],
  ['masked.scatter', MASKED_WRITE],
  ['memcpy', COPY],
  ['memmove', COPY],
  ['memset', { overloads: [0, 2], alignment: { oldCount: 5, operand: 3, pointers: [0] } }],
  ['loop.decrement.reg', { overloads: ['result'] }],
  ['get.active.lane.mask', { overloads: ['result', 0] }],
  ['prefetch', { overloads: [0] }],
]);

const canOverload = (type: Type | undefined): type is Type =>
  type !== undefined && ['int', 'float', 'pointer'].includes(laneType(type).kind);

function renamed(call: Call, name: string, overloads: Form['overloads']): Call {
  const types = overloads.map((place) => (place === 'result' ? call.type : call.operands.at(place)?.type));
  return types.every(canOverload) ? { ...call, callee: intrinsicCallee(name, ...types) } : call;
}

function withAlignmentAttribute(call: Call, { alignment }: Form): Call {
  if (call.operands.length !== alignment?.oldCount) return call;
  const bytes = call.operands[alignment.operand];
  const attributes = call.operands.map((_, index) => {
    const written = call.spelling?.argumentAttributes?.[index] ?? '';
    const gains = alignment.pointers.includes(index) && !/\balign\b/.test(written);
    return gains && bytes.kind === 'int' && bytes.value > 0n
      ? `${written} align ${bytes.value}`.trim()
      : written;
  });
  return {
    ...call,
    operands: call.operands.toSpliced(alignment.operand, 1),
    spelling: { ...call.spelling, argumentAttributes: attributes.toSpliced(alignment.operand, 1) },
  };
}

function upgradeReduction(call: Call, isFirstVersion: boolean, operation: string): Call {
  const upgraded = renamed(call, `vector.reduce.${operation}`, [-1]);
  const isUnordered = call.flags.includes('fast') || call.flags.includes('reassoc');
  if (!isFirstVersion || !isUnordered || call.operands.length !== 2 || call.type.kind !== 'float')
    return upgraded;
  // The first version ignored the start value of an unordered reduction.
  const identity = { kind: 'float', type: call.type, value: operation === 'fmul' ? 1 : -0 } as const;
  return { ...upgraded, operands: [identity, call.operands[1]] };
}

/** The call in LLVM 22's form, or nothing if it is a hint that has no such form. */
export function upgradeIntrinsic(call: Call): Call | undefined {
  // A typed pointer put its pointee into the name, and a struct's name may hold dots.
  const callee = call.callee?.replace(/(\.(?:v\d+)?p\d+)(?:s_.*|[a-z]\w*)/g, '$1');
  const name = intrinsicOf({ ...call, callee });
  if (name === undefined) return call;
  // LLVM 22 wants a lifetime marker on the alloca itself, where older ones often marked a cast of it.
  if (name.startsWith('dbg.') || (name.startsWith('lifetime.') && call.operands.length === 2))
    return undefined;
  const reduction = /^experimental\.vector\.reduce\.(v2\.)?(\w+)$/.exec(name);
  if (reduction) return upgradeReduction(call, !reduction[1], reduction[2]);
  const form = FORMS.get(name);
  return form ? renamed(withAlignmentAttribute(call, form), name, form.overloads) : { ...call, callee };
}
