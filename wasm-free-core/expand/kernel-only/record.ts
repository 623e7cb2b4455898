/** What the page shows of kernel-only code: the names that each value goes through, and the IR. */
import { isPhi } from '../../ir/instructions';
import type { Block } from '../../ir/module';
import { printInstruction } from '../../ir/printer';
import { allocate } from '../../registers/allocate';
import { valuesOf } from '../../registers/values';
import { stageCount } from '../../schedule/problem';
import type { Machine, RegisterFile } from '../../target/machine';
import type { Describe } from '../listing';
import type { ScheduledBody } from '../plan';
import type { PeelDetail } from '../steps';
import { FIRST_PREDICATE } from './counters';
import { predicateKernel } from './kernel';

export interface RotatingValue {
  readonly text: string;
  /** The index of the operation that writes it. */
  readonly op?: number;
  /** The stage in which it is written. */
  readonly stage: number;
  /** Its name in that stage and in each later one, up to its last read. */
  readonly registers: readonly string[];
  /** How many iterations before the first have a value, which is set before the loop. */
  readonly seeds: number;
}

export interface KernelOnlyRecord {
  /** By stage. */
  readonly values: readonly RotatingValue[];
  /** How many more values rotate than are listed. */
  readonly omitted: number;
  /** How many registers of each file rotate, without the stage predicates. */
  readonly files: readonly { readonly name: string; readonly rotating: number }[];
  readonly code: PeelDetail['code'];
}

const MOST_VALUES = 40;
/** As on Itanium, where r32 and f32 are the first to rotate. */
const FIRST_ROTATING = 32;

const firstRotating = ({ holds }: RegisterFile, stages: number): number =>
  holds.every((kind) => kind === 'condition') ? FIRST_PREDICATE + stages : FIRST_ROTATING;

function codeOf(body: ScheduledBody): PeelDetail['code'] {
  const { preheader, kernel, origins } = predicateKernel(body);
  return [preheader, kernel].map(({ label, instructions }: Block) => ({
    label,
    lines: instructions.map((each) => {
      const origin = origins.get(each.id);
      return {
        id: each.id,
        text: printInstruction(each),
        phi: isPhi(each),
        op: origin?.op,
        stage: origin?.stage,
      };
    }),
  }));
}

export function kernelOnlyRecord(
  body: ScheduledBody,
  machine: Machine,
  describe: Describe,
): KernelOnlyRecord {
  const { schedule } = body;
  const use = valuesOf(body, machine);
  const { homes, lifetimes, files } = allocate(use, schedule, machine, 'rotating');
  const stages = stageCount(schedule);
  const rotating = homes
    .flatMap((home, index) =>
      home.kind === 'rotating' ? [{ ...use.values[index], ...lifetimes[index], ...home }] : [],
    )
    .sort((a, b) => a.born - b.born);
  const values = rotating
    .slice(0, MOST_VALUES)
    .map(({ local, op, file, seeds, born, dies, base }): RotatingValue => {
      const [stage, last] = [born, dies].map((cycle) => Math.floor(cycle / schedule.ii));
      const first = firstRotating(files[file].file, stages) + base + stage;
      const registers = Array.from(
        { length: last - stage + 1 },
        (_, step) => `${files[file].file.prefix}${first + step}`,
      );
      return { text: describe(local), op, stage, registers, seeds: seeds.length };
    });
  return {
    values,
    omitted: rotating.length - values.length,
    files: files.flatMap(({ file: { name }, rotating }) => (rotating > 0 ? [{ name, rotating }] : [])),
    code: codeOf(body),
  };
}
