/** The what-ifs that are in force, each with the change that takes it back. */
import {
  type Input,
  type InputChange,
  type LoopAnalysis,
  type Options,
  plainText,
  TARGETS,
} from '../../../wasm-free-core';
import { outlineOf } from '../target/machine-text';

export interface Applied {
  readonly text: string;
  readonly warning?: string;
  readonly undo: InputChange;
}

/** A what-if that rewrote the source or the machine. Unlike an option, it cannot be read off the input. */
export interface Rewrite extends Applied {
  readonly change: InputChange;
}

function ofOptions(options: Options, loop: LoopAnalysis | undefined): Applied[] {
  const { unroll = 1, splitAccumulators = 1, assumeNoAlias, order, droppedEdges = [] } = options;
  const nameOf = (id: string): string => {
    const scheduled = loop?.status === 'declined' ? undefined : loop;
    const op = scheduled?.problem.ops.findIndex((each) => each.id === id) ?? -1;
    return scheduled && op >= 0 ? plainText([{ op }], scheduled.labels) : id;
  };
  const switches: [keyof Options, boolean, string, string?][] = [
    ['unroll', unroll > 1, `unrolled × ${unroll}`],
    [
      'splitAccumulators',
      splitAccumulators > 1,
      `accumulator split in ${splitAccumulators}`,
      'Floats may round differently.',
    ],
    ['assumeNoAlias', assumeNoAlias === true, 'no pointers overlap', 'If they do, the code is wrong.'],
    ['order', order !== undefined, order === 'source' ? 'source order' : 'given order'],
  ];
  return [
    ...switches
      .filter(([, on]) => on)
      .map(([option, , text, warning]) => ({ text, warning, undo: { options: { [option]: undefined } } })),
    ...droppedEdges.map((edge) => {
      const others = droppedEdges.filter((other) => other !== edge);
      return {
        text: `no edge ${nameOf(edge.from)} → ${nameOf(edge.to)}`,
        warning: 'If the dependence is real, the code is wrong.',
        undo: { options: { droppedEdges: others.length > 0 ? others : undefined } },
      };
    }),
  ];
}

/** The rewrites of one text that lead to what it is now. An edit by hand ends the chain. */
function chainOf(rewrites: readonly Rewrite[], input: Input, field: 'source' | 'target'): Rewrite[] {
  const chain: Rewrite[] = [];
  let current = input[field];
  for (const rewrite of rewrites.toReversed())
    if (field in rewrite.change && rewrite.change[field] === current) {
      chain.unshift(rewrite);
      current = rewrite.undo[field];
    }
  return chain;
}

/** A link brings no history, but the name of a what-if's machine tells which target it was. */
function ofMachineName({ target }: Input): Applied[] {
  const name = (typeof target === 'object' && outlineOf(target.json)?.name) || '';
  const original = TARGETS.find((each) => name.startsWith(`${each.name} with `));
  return original ? [{ text: name.slice(original.name.length + 1), undo: { target: original.id } }] : [];
}

export function appliedChanges(
  input: Input,
  rewrites: readonly Rewrite[],
  loop: LoopAnalysis | undefined,
): Applied[] {
  const ofMachine = chainOf(rewrites, input, 'target');
  return [
    ...chainOf(rewrites, input, 'source'),
    ...(ofMachine.length > 0 ? ofMachine : ofMachineName(input)),
    ...ofOptions(input.options ?? {}, loop),
  ];
}
