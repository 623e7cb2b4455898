/** A kernel as text. Whatever comes from the source goes through `commentLine`, and so stays inside a comment. */
import type { ScheduledLoop } from '../results';
import { stageOf } from '../schedule/problem';
import type { AssemblySyntax } from '../target/assembly';
import { counted, shortened } from '../wording';
import type { Assembly, AssemblyCycle, AssemblyLine } from './record';

export interface Kernel extends Pick<Assembly, 'kind' | 'remark' | 'unroll' | 'turned' | 'invariants'> {
  readonly cycles: () => Assembly['cycles'];
  readonly exits: readonly { readonly label: string; readonly op: number; readonly copy: number }[];
  /** What follows the last packet. */
  readonly afterLast: string;
  /** Registers, by file. */
  readonly used: readonly number[];
}

/** Puts off work that may never be asked for. */
export function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

const MAX_LINES = 20_000;
const COMMENT_COLUMN = 40;
const MAX_COMMENT = 400;

export function sizeRefusal({ problem, schedule }: ScheduledLoop, unroll: number): string | undefined {
  return (problem.ops.length + schedule.ii) * unroll > MAX_LINES
    ? `${counted(unroll, 'copy', 'copies')} of the kernel would pass the limit of ${counted(MAX_LINES, 'line')}`
    : undefined;
}

const oneLine = (text: string): string => text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, ' ');

/** A backslash at its end would join the next line to it, were the text preprocessed. */
export const commentLine = (comment: string, text: string): string =>
  `${comment} ${shortened(oneLine(text), MAX_COMMENT)}`.replace(/[\\\s]+$/, '');

/** Says so where the instructions outnumber the operations that were timed. */
function surplus({ cycles, unroll }: Kernel, { problem }: ScheduledLoop): string[] {
  const written = cycles()
    .flatMap(({ lines }) => lines)
    .filter(({ role }) => role !== 'loop-end').length;
  const timed = problem.ops.filter(({ uses }) => uses[0].length > 0).length * unroll;
  if (written <= timed) return [];
  return [
    `${counted(written, 'instruction')} stand for the ${counted(timed, 'operation')} that the model times, so real hardware takes longer.`,
    'Iterations overlap, so any condition or mask waits in a general register, and is moved there and back.',
  ];
}

export function kernelText(
  kernel: Kernel,
  loop: ScheduledLoop,
  label: string,
  syntax?: AssemblySyntax,
): string {
  const { comment = '//', directives = [], packets } = syntax ?? {};
  const remark = (text: string): string => commentLine(comment, text);
  const line = ({ text, op, role }: AssemblyLine, indent: string): string => {
    const words =
      op === undefined
        ? role === 'copy'
          ? 'a copy, for the next iteration'
          : 'the end of the loop'
        : `stage ${stageOf(loop.schedule, op)}: ${role === 'copy' ? 'a copy, for ' : ''}${loop.labels[op].text}`;
    return `${(indent + oneLine(text)).padEnd(COMMENT_COLUMN)} ${remark(words)}`;
  };
  const cycle = ({ copy, row, lines }: AssemblyCycle, index: number): string[] => {
    const title = remark(`${kernel.unroll > 1 ? `copy ${copy}, ` : ''}row ${row}`);
    if (!packets) return [`  ${title}`, ...lines.map((each) => line(each, '    '))];
    const inside = lines.length > 0 ? lines.map((each) => line(each, '    ')) : [`    ${packets.empty}`];
    return [`  { ${title}`, ...inside, `  }${index === kernel.cycles().length - 1 ? kernel.afterLast : ''}`];
  };
  return [
    ...directives,
    ...kernel.invariants.map(({ register, holds }) => remark(`set before the loop: ${register} = ${holds}`)),
    remark(
      'Pointers, sums and the values in flight come from the code before the kernel, which is not shown.',
    ),
    ...(kernel.unroll > 1
      ? [
          remark(
            `One pass does ${kernel.unroll} iterations, so a counter counts passes. Those left over run outside it.`,
          ),
        ]
      : []),
    ...(kernel.turned > 0
      ? [
          remark(
            `The last packet of a hardware loop may hold no jump, so the loop starts ${counted(kernel.turned, 'cycle')} into the kernel.`,
          ),
        ]
      : []),
    ...(syntax && !packets ? surplus(kernel, loop).map(remark) : []),
    `${label}:`,
    ...kernel.cycles().flatMap(cycle),
    ...kernel.exits.map(
      ({ label: exit, op, copy }) =>
        `${`${exit}:`.padEnd(COMMENT_COLUMN)} ${remark(`from copy ${copy}: ${loop.labels[op].text}`)}`,
    ),
    '',
  ].join('\n');
}
