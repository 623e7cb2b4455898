/** The chapter of the vectorizer: its checklist, and then iterations that slide together into lanes. */
import {
  type VectorizeAccess,
  type VectorizeCheck,
  type VectorizeHazard,
  type VectorizeLoopTrace,
  type VectorizeOperation,
  type VectorizeTrace,
  counted,
} from '../../../wasm-free-core';
import type { Narration } from '../step';
import type { PassStep, PassSteps } from './pass-story';

export type Widening = NonNullable<VectorizeLoopTrace['widening']>;
export type MemoryHazard = Extract<VectorizeHazard, { distance: number }>;

export type VectorizeScene =
  | { readonly kind: 'checks'; readonly checks: readonly VectorizeCheck[] }
  | {
      readonly kind: 'lanes';
      readonly counter: string;
      readonly widening: Widening;
      /** The operations before `merged` are vectors, and those from `mergedBefore` on have just become so. */
      readonly merged: number;
      readonly mergedBefore: number;
      /** It is the last iteration, in which the mask matters. */
      readonly last: boolean;
    }
  | {
      readonly kind: 'hazard';
      readonly counter: string;
      readonly hazard: MemoryHazard;
      readonly merged: boolean;
    }
  | { readonly kind: 'rounding' };

type Step = PassStep<VectorizeScene>;

const MOST_MERGES = 6;

/** The last vector iteration, for the loop's own count, the user's, or one that leaves some lanes over. */
export function lastIteration(
  { lanes, elements: fixed }: Widening,
  chosen: number | undefined,
): { elements: number; first: number; active: number } {
  const elements = fixed ?? Math.max(1, chosen ?? 2 * lanes + Math.ceil(lanes * 0.75));
  const first = Math.floor((elements - 1) / lanes) * lanes;
  return { elements, first, active: elements - first };
}

export const accessText = ({ writes, cells }: VectorizeAccess): string =>
  `${writes ? 'store' : 'load'} ${cells[0]}`;

const step = (key: string, section: string, scene: VectorizeScene, narration: Narration): Step => ({
  key,
  section,
  scene,
  narrate: () => narration,
});

function narrateMerge(operations: readonly VectorizeOperation[], { lanes, laneBits }: Widening): Narration {
  const [{ kind, scalar, vector, lanes: cells, guarded }] = operations;
  const guard = guarded
    ? ' Its condition joins the mask, so only the lanes in which it holds take part.'
    : '';
  if (operations.length > 1)
    return {
      title: `The next ${operations.length} operations slide together, from ${scalar} on.`,
      body: `Each is done for all ${lanes} lanes before the next begins, so ${operations.length} instructions do the work of ${operations.length * lanes}.`,
    };
  if (kind === 'reduce')
    return {
      title: `${scalar} takes in ${lanes} terms at once.`,
      body: `This is a reduction: the order of its terms does not matter, so lanes need not wait for each other.${guard}`,
    };
  if (kind === 'compute')
    return {
      title: `${scalar} is worked out in ${lanes} lanes at once.`,
      body: `Each lane has ${laneBits} bits and reads only its own lane of each operand. A value that the loop does not change is copied into every lane beforehand.`,
    };
  if (cells[0] === cells[1])
    return {
      title: `${scalar} is the same for every lane.`,
      body: 'It is done once, and copied into them all.',
    };
  return {
    title: `${lanes} ${kind}s become one: ${vector}.`,
    body: `${cells[0]} to ${cells[lanes - 1]} lie side by side in memory, so one access ${kind === 'load' ? 'fills' : 'writes'} every lane.${guard}`,
  };
}

function narrateMask(counter: string, widening: Widening, chosen: number | undefined): Narration {
  const { lanes } = widening;
  const { elements, first, active } = lastIteration(widening, chosen);
  const rest = active === lanes ? 'fills every lane' : `needs only ${counted(active, 'lane')}`;
  return {
    title: `With ${counted(elements, 'element')}, the last of ${counted(first / lanes + 1, 'vector iteration')} ${rest}.`,
    body: `${counter} now moves on by ${lanes} elements at a time. The lane mask switches on lane k only while ${first} + k < ${elements}. An inactive lane touches no memory and adds nothing to a result, so no scalar loop is needed for the remainder.`,
  };
}

function wideningSteps({ checks, counter }: VectorizeLoopTrace, widening: Widening): Step[] {
  const { lanes, laneBits, operations } = widening;
  const scene = (mergedBefore: number, merged: number, last = false): VectorizeScene => ({
    kind: 'lanes',
    counter,
    widening,
    merged,
    mergedBefore,
    last,
  });
  const size = Math.max(1, Math.ceil(operations.length / MOST_MERGES));
  const merges = Array.from({ length: Math.ceil(operations.length / size) }, (_, index) => {
    const [from, to] = [index * size, Math.min((index + 1) * size, operations.length)];
    return step(
      `merge-${from}`,
      'into lanes',
      scene(from, to),
      narrateMerge(operations.slice(from, to), widening),
    );
  });
  return [
    step(
      'checks',
      'checks',
      { kind: 'checks', checks },
      {
        title: `${lanes} iterations of this loop can run side by side.`,
        body: `A vector of ${lanes * laneBits} bits has ${lanes} lanes of ${laneBits}. One instruction works on them all, which is right only if no iteration needs what its neighbour makes.`,
      },
    ),
    step('scalar', 'into lanes', scene(0, 0), {
      title: `As written, ${lanes} iterations run one after another.`,
      body: `Each column is an iteration, and runs from top to bottom before the next begins. Along a row they all do the same thing, to neighbouring elements.`,
    }),
    ...merges,
    {
      key: 'mask',
      section: 'mask',
      scene: scene(operations.length, operations.length, true),
      narrate: (elements) => narrateMask(counter, widening, elements),
    },
  ];
}

function hazardSteps(counter: string, hazard: MemoryHazard, remedy: string): Step[] {
  const { kind, lanes, distance } = hazard;
  const [from, to] = [hazard.from, hazard.to].map(accessText);
  const isSure = kind === 'dependence';
  const harm = !hazard.from.writes
    ? 'overwrite a value that is still to be read'
    : hazard.to.writes
      ? 'be overwritten by an older value'
      : 'read the old value';
  return [
    step(
      'order',
      'why not',
      { kind: 'hazard', counter, hazard, merged: false },
      {
        title: isSure
          ? `${from} must come before the ${to} of ${counted(distance, 'iteration')} later.`
          : `${from} might touch the cell of the next iteration’s ${to}.`,
        body: `${isSure ? 'They touch the same cell.' : 'Nothing in the function rules that out.'} As written all is well, since each iteration ends before the next begins.`,
      },
    ),
    step(
      'reversed',
      'why not',
      { kind: 'hazard', counter, hazard, merged: true },
      {
        title: `In ${lanes} lanes, every ${to} would come first, and ${isSure ? 'would' : 'might'} ${harm}.`,
        body: `A vector loop finishes one row before it starts the next, so an arrow that points up is broken. ${remedy}`,
      },
    ),
  ];
}

function refusalSteps(
  { checks, counter }: VectorizeLoopTrace,
  hazard: VectorizeHazard | undefined,
  remedy = '',
): Step[] {
  const checklist = step(
    'checks',
    'checks',
    { kind: 'checks', checks },
    {
      title: `This loop stays scalar${hazard ? ': its iterations cannot run side by side' : ''}.`,
      body: `It fails a check: ${checks[checks.length - 1].finding}.${hazard ? '' : ` ${remedy}`}`,
    },
  );
  if (!hazard) return [checklist];
  if (hazard.kind !== 'float-sum') return [checklist, ...hazardSteps(counter, hazard, remedy)];
  return [
    checklist,
    step(
      'rounding',
      'why not',
      { kind: 'rounding' },
      {
        title: `Lanes would add the terms of ${hazard.sum} in another order.`,
        body: `Every floating-point add rounds, so the order shows in the result, as it does for these four terms. Only fast-math flags allow that. ${remedy}`,
      },
    ),
  ];
}

export const vectorizeSteps: PassSteps<VectorizeTrace, VectorizeScene> = ({ loops }, { loop }) => {
  const trace = loops.find(({ header }) => header === loop.header);
  if (trace?.widening) return wideningSteps(trace, trace.widening);
  const { hazard, remedy } = trace?.refusal ?? {};
  return trace && (hazard || remedy) ? refusalSteps(trace, hazard, remedy) : [];
};
