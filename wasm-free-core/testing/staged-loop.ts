/** One awkward loop, with its instructions in whichever stages a test wishes. */
import type { Options } from '../document/document';
import type { ScheduledBody } from '../expand/plan';
import { type Instruction, isPhi } from '../ir/instructions';
import { type Module, copyFunction } from '../ir/module';
import type { Value } from '../ir/values';
import { resolveTarget } from '../target/resolve-target';
import { hardwareLoops } from '../transform/hardware-loops';
import { parseModule } from './parse';

/** Has a phi of a phi, two phis with one input, a ring of phis and a sum; all are used after the loop. */
const source = (leastTrips: number): string => `
define i32 @f(i32 %n, ptr noalias %in, ptr noalias %out) {
entry:
  %enough = icmp sge i32 %n, ${leastTrips}
  br i1 %enough, label %before, label %skip
before:
  br label %loop
loop:
  %i = phi i32 [ 0, %before ], [ %i.next, %loop ]
  %one.back = phi i32 [ 11, %before ], [ %y, %loop ]
  %twin = phi i32 [ 17, %before ], [ %y, %loop ]
  %two.back = phi i32 [ 13, %before ], [ %one.back, %loop ]
  %left = phi i32 [ 3, %before ], [ %right, %loop ]
  %right = phi i32 [ 5, %before ], [ %left, %loop ]
  %sum = phi i32 [ 1, %before ], [ %sum.next, %loop ]
  %i.next = add i32 %i, 1
  %from = getelementptr i32, ptr %in, i32 %i
  %x = load i32, ptr %from
  %early = mul i32 %x, %two.back
  %y = add i32 %x, %left
  %mixed = xor i32 %early, %twin
  %late = sub i32 %mixed, %one.back
  %sum.next = add i32 %sum, %late
  %to = getelementptr i32, ptr %out, i32 %i
  store i32 %late, ptr %to
  %more = icmp ne i32 %i.next, %n
  br i1 %more, label %loop, label %after
after:
  %r1 = mul i32 %sum.next, 31
  %r2 = add i32 %r1, %two.back
  %r3 = mul i32 %r2, %right
  %r4 = add i32 %r3, %x
  ret i32 %r4
skip:
  ret i32 0
}`;

/** One operation for each instruction at II 1, in the wished stages as far as the dependences allow. */
export function scheduled(
  stages: number,
  wishes: readonly number[],
  hardware: Options['hardwareLoops'],
  leastTrips: number,
): { module: Module; body: ScheduledBody } {
  const module = parseModule(source(leastTrips));
  const fn = copyFunction(module.functions[0]);
  const { machine } = resolveTarget();
  if (machine) hardwareLoops.run(fn, { module, machine, options: { hardwareLoops: hardware } });
  const all = fn.blocks.flatMap(({ label, instructions }) => (label === 'loop' ? instructions : []));
  const idOf = (value: Value): string => (value.kind === 'local' ? value.id : '');
  const phis = new Map(all.filter(isPhi).map(({ id, operands }) => [id, idOf(operands[1])]));
  const isLoopEnd = ({ id, opcode }: Instruction): boolean => opcode === 'br' || /^(more|count)/.test(id);
  const body = all.filter((each) => !phis.has(each.id) && !(hardware !== 'off' && isLoopEnd(each)));
  const wishFor = (each: Instruction, index: number): number =>
    each.id === 'i.next' || isLoopEnd(each)
      ? 0
      : each.opcode === 'store'
        ? stages - 1
        : wishes[index] % stages;
  const stage = new Map(body.map((each, index) => [each.id, wishFor(each, index)]));
  const stageOf = (id: string): number => stage.get(id) ?? 0;
  for (let round = 0; round < body.length; round++)
    for (const { id, operands } of body)
      for (let read of operands.map(idOf)) {
        let distance = 0;
        for (; phis.has(read) && distance < phis.size; distance++) read = phis.get(read) ?? read;
        stage.set(id, Math.max(stageOf(id), stageOf(read) - distance));
      }
  const operations = body.map(({ id }) => ({ id, instructions: [id] }));
  const schedule = { ii: 1, placements: body.map(({ id }) => ({ cycle: stageOf(id), alternative: 0 })) };
  return { module, body: { fn, header: 'loop', operations, schedule } };
}
