/** What `--emit asm` prints: each loop's kernel under a comment on how it was scheduled and what a run of it costs. */
import { cycleFormula, shapeOfRun } from '../expand/run-plan';
import type { Analysis, ScheduledLoop } from '../results';
import { counted } from '../wording';
import type { Assembly } from './record';
import { commentLine } from './text';

function unitUse({ problem: { units, ops }, schedule: { ii, placements } }: ScheduledLoop): string {
  const held = new Map<string, number>();
  for (const [op, { alternative }] of placements.entries())
    for (const { unit } of ops[op].uses[alternative]) held.set(unit, (held.get(unit) ?? 0) + 1);
  return [...units].map(([unit, count]) => `${unit} ${held.get(unit) ?? 0}/${count * ii}`).join(', ');
}

function heading(
  loop: ScheduledLoop,
  machine: string,
  { kind, remark, unroll, registers }: Assembly,
): string[] {
  const { bounds, schedule, stages, failures, lanes = 1 } = loop;
  const shape = shapeOfRun(loop);
  const failed = [...new Set(failures.map(({ ii }) => ii))].filter((ii) => ii !== schedule.ii);
  const iteration = lanes > 1 ? `iterations of ${lanes} elements` : 'iterations';
  return [
    `${loop.id} on ${machine}`,
    `Bounds:    ResMII ${bounds.resMii}, RecMII ${bounds.recMii}`,
    `IIs tried: ${[...failed.map((ii) => `${ii} (no)`), `${schedule.ii} (kept)`].join(', ')}`,
    `Schedule:  II ${schedule.ii}, ${counted(stages, 'stage')}, by ${loop.scheduler}`,
    `Units:     ${unitUse(loop)}`,
    `Registers: ${registers.map(({ file, used }) => `${used} ${file}`).join(', ')}`,
    `Cycles:    ${cycleFormula(shape)}, for n ${iteration}, enough to reach the kernel (${shape.style})`,
    `Kernel:    ${counted(unroll, 'copy', 'copies')}, without prologs and epilogs`,
    ...(kind === 'listing' ? ['This is a listing, which no assembler takes.'] : []),
    ...(remark ? [`Note: ${remark}.`] : []),
  ];
}

export function assemblyFile(
  { loops, machine }: Analysis,
  assemblyOf: (loop: string) => Assembly | undefined,
): string {
  const comment = machine?.assembly?.comment ?? '//';
  const comments = (lines: readonly string[]): string =>
    lines.map((line) => `${commentLine(comment, line)}\n`).join('');
  return loops
    .map((loop) => {
      if (loop.status === 'declined') return comments([`${loop.id} was declined: ${loop.reason}`]);
      const assembly = assemblyOf(loop.id);
      if (!assembly) return comments([`${loop.id} has too many stages to be expanded.`]);
      const head = comments(heading(loop, machine?.name ?? 'its machine', assembly));
      // Among real kernels a listing goes in comments, so that the file still assembles.
      const isAside = assembly.kind === 'listing' && machine?.assembly !== undefined;
      return head + (isAside ? comments(assembly.kernel.trimEnd().split('\n')) : assembly.kernel);
    })
    .join('\n');
}
