/** Vector loops under a lane mask, in the shapes that compilers write them, and with the faults that a test asks for. */

/** Ways to round `%span` up to whole vectors, as `%whole`. */
export const ROUNDINGS = {
  mask: (lanes: number): string => `%up = add i32 %span, ${lanes - 1}\n %whole = and i32 %up, ${-lanes}`,
  shifts: (lanes: number): string =>
    `%up = add i32 %span, ${lanes - 1}\n %few = lshr i32 %up, ${Math.log2(lanes)}\n %whole = shl i32 %few, ${Math.log2(lanes)}`,
  remainder: (lanes: number): string =>
    `%up = add i32 %span, ${lanes - 1}\n %odd = urem i32 %up, ${lanes}\n %whole = sub i32 %up, %odd`,
  division: (lanes: number): string =>
    `%less = sub i32 %span, 1\n %few = udiv i32 %less, ${lanes}\n %all = add i32 %few, 1\n %whole = mul i32 %all, ${lanes}`,
};

export interface MaskedLoop {
  readonly lanes?: number;
  readonly start?: number;
  readonly step?: number;
  /** Defines `%span`'s multiple `%whole`. */
  readonly rounding?: string;
  /** Added to the index at which the loop ends. */
  readonly beyond?: number;
  /** `%n`, a constant, or a value of the loop. */
  readonly elements?: string;
  /** The second operand of the mask, if that is something else. */
  readonly bound?: string;
  /** The predicate by which `elements` must exceed `start` for the loop to run, or none. */
  readonly guard?: string;
  /** The condition to go round again. */
  readonly test?: string;
  /** Has `%mask`, the address `%p` and the vector `%x` that was loaded from it. `VEC` and `MASK` are their types. */
  readonly body?: string;
  /** After the loop. It may add to `%total` by defining `%extra`. */
  readonly after?: string;
}

/** `@f(n)` returns a hash of every mask that it made. */
export function maskedLoop({
  lanes = 4,
  start = 0,
  step = lanes,
  rounding = ROUNDINGS.mask(lanes),
  beyond = 0,
  elements = '%n',
  bound = elements,
  guard = 'sgt',
  test = 'icmp ne i32 %next, %end',
  body = `%bits = bitcast MASK %mask to i${lanes}
  %wide = zext i${lanes} %bits to i32
  %scaled = mul i32 %hash, 31
  %total = add i32 %scaled, %wide`,
  after = '',
}: MaskedLoop = {}): string {
  const element = `i${Math.min(64, Math.floor(128 / lanes))}`;
  return `target datalayout = "e-p:32:32"
define i32 @f(i32 %n, ptr noalias %a, ptr noalias %b) {
entry:
  %enter = ${guard ? `icmp ${guard} i32 ${elements}, ${start}` : 'icmp eq i32 0, 0'}
  br i1 %enter, label %before, label %done
before:
  %span = sub i32 ${elements}, ${start}
  ${rounding}
  %end = add i32 %whole, ${start + beyond}
  br label %loop
loop:
  %i = phi i32 [ ${start}, %before ], [ %next, %loop ]
  %hash = phi i32 [ 1, %before ], [ %total, %loop ]
  %acc = phi VEC [ zeroinitializer, %before ], [ ${body.includes('%acc.next') ? '%acc.next' : '%acc'}, %loop ]
  %mask = call MASK @llvm.get.active.lane.mask(i32 %i, i32 ${bound})
  %p = getelementptr ${element}, ptr %a, i32 %i
  %q = getelementptr ${element}, ptr %b, i32 %i
  %x = call VEC @llvm.masked.load(ptr %p, MASK %mask, VEC zeroinitializer)
  ${body}
  ${body.includes('%total') ? '' : '%total = add i32 %hash, 0'}
  %next = add i32 %i, ${step}
  %more = ${test}
  br i1 %more, label %loop, label %after
after:
  ${after || '%extra = add i32 0, 0'}
  %sum = add i32 %total, %extra
  br label %done
done:
  %result = phi i32 [ 0, %entry ], [ %sum, %after ]
  ret i32 %result
}`
    .replaceAll('VEC', `<${lanes} x ${element}>`)
    .replaceAll('MASK', `<${lanes} x i1>`);
}
