import { type Assembly, type Machine, type ScheduledLoop, counted } from '../../wasm-free-core';
import type { Chapter, Narration, Step } from './step';
import { asSentence } from './words';

export interface AssemblyScene {
  readonly assembly: Assembly;
  /** The one copy of the kernel that the step is about. */
  readonly copy?: number;
}

const STEPPED_COPIES = 4;

function narrateKernel(
  { schedule: { ii } }: ScheduledLoop,
  { name }: Machine,
  assembly: Assembly,
): Narration {
  const { kind, remark, unroll, packets, turned } = assembly;
  const size = `${counted(ii * unroll, packets ? 'packet' : 'cycle')}${unroll > 1 ? `: ${unroll} copies of the kernel at II ${ii}, so that no value is overwritten while it is live` : ', as no value lives longer than one II'}`;
  if (kind === 'listing')
    return {
      title: 'The kernel with its registers',
      body: remark
        ? `This is only a listing. ${asSentence(remark)}`
        : `With no mnemonics to go by, it uses the operations' own names. It has ${size}. A cycle reads all its registers before it writes any.`,
    };
  const turn =
    turned > 0 ? ` It starts ${counted(turned, 'cycle')} in, as the last packet may hold no jump.` : '';
  return {
    title: `The kernel in the instructions of ${name}`,
    body: `An assembler takes this as it stands. It has ${size}.${turn} Each line has the hue of its stage.`,
  };
}

function narrateCopy({ cycles, unroll }: Assembly, copy: number): Narration {
  const linesOf = (wanted: number) =>
    cycles.filter((each) => each.copy === wanted).flatMap(({ lines }) => lines);
  const other = (copy + 1) % unroll;
  const next = linesOf(other);
  const changed = linesOf(copy).find(
    ({ op, text }) => op !== undefined && !next.some((each) => each.text === text),
  );
  const twin = changed && next.find(({ op }) => op === changed.op);
  return {
    title: `Copy ${copy} of the kernel`,
    body: `${changed && twin ? `It has "${changed.text}" where copy ${other} has "${twin.text}". ` : ''}The copies do the same work, but take turns with the registers of values that live longer than one II.`,
  };
}

export function assemblyChapter(loop: ScheduledLoop, machine: Machine, assembly: Assembly): Chapter {
  const step = (key: string, section: string, narrate: () => Narration, copy?: number): Step => ({
    key,
    section,
    content: { kind: 'assembly', scene: { assembly, copy } },
    foldedStages: loop.stages,
    narrate,
  });
  const copies =
    assembly.unroll > 1 && assembly.cycles.length > 0 ? Math.min(assembly.unroll, STEPPED_COPIES) : 0;
  return {
    key: 'assembly',
    label: 'Assembly',
    heading: 'Assembly',
    steps: [
      step('kernel', 'kernel', () => narrateKernel(loop, machine, assembly)),
      ...Array.from({ length: copies }, (_, copy) =>
        step(`copy-${copy}`, 'copies', () => narrateCopy(assembly, copy), copy),
      ),
    ],
  };
}
