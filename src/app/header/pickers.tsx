import { useState, type ReactElement } from 'react';
import { DEFAULT_TARGET, EXPANDERS, SCHEDULERS, TARGETS, type Options } from '../../../wasm-free-core';
import { documentOf, EXAMPLES, exampleWith } from '../../examples/examples';
import { useAnalysis } from '../state/analysis-store';
import { changeInput, changeView, useDocument } from '../state/document-store';
import { openKeepingDraft, useDrafts, type Draft } from '../state/drafts-store';
import type { Screen } from '../state/use-screen';
import { Picker } from './picker';

/** The value of an option that is none of the listed ones. */
const OWN = '';

function draftTitle({ document, savedAt }: Draft): string {
  const name = /^\s*(?:define[^@\n]*@|digraph\s+)"?([\w.]{1,30})/m.exec(document.source)?.[1] ?? 'Draft';
  return `${name}, ${new Date(savedAt).toLocaleString(undefined, { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' })}`;
}

export function ExamplePicker(): ReactElement {
  const example = useDocument(({ input }) => exampleWith(input.source));
  const drafts = useDrafts((state) => state.drafts);

  function open(value: string): void {
    const chosen = EXAMPLES.find(({ title }) => title === value);
    const draft = drafts.find(({ savedAt }) => String(savedAt) === value);
    if (draft) openKeepingDraft(draft.document);
    // The target stays, so that the examples can be compared on one machine.
    else if (chosen)
      openKeepingDraft({
        ...documentOf(chosen),
        target: TARGETS.find(({ id }) => id === useDocument.getState().input.target)?.id,
      });
  }

  return (
    <Picker label="Example" value={example?.title ?? OWN} title={example?.shows} onChange={open}>
      {!example && <option value={OWN}>Your own loop</option>}
      {EXAMPLES.map(({ title, shows }) => (
        <option key={title} title={shows}>
          {title}
        </option>
      ))}
      {drafts.length > 0 && (
        <optgroup label="Your drafts">
          {drafts.map((draft) => (
            <option key={draft.savedAt} value={draft.savedAt}>
              {draftTitle(draft)}
            </option>
          ))}
        </optgroup>
      )}
    </Picker>
  );
}

export function TargetPicker(): ReactElement {
  const target = useDocument(({ input }) => input.target) ?? DEFAULT_TARGET;
  const opened = useDocument((state) => state.opened);
  const analysis = useAnalysis(({ shown }) => shown?.analysis);
  const compiledFor = useAnalysis(({ shown }) =>
    TARGETS.find(({ id }) => id === (shown?.job.input.target ?? DEFAULT_TARGET)),
  );
  const listed = TARGETS.find(({ id }) => id === target);

  // A machine that came with a link stays on offer while others are tried.
  const [own, setOwn] = useState<{ target: typeof target; opened: number }>();
  if (!listed && (own?.target !== target || own.opened !== opened)) setOwn({ target, opened });
  const ownTarget = own?.opened === opened ? own.target : undefined;
  const ownName =
    typeof ownTarget === 'string'
      ? `Unknown: ${ownTarget}`
      : (!listed && analysis?.machine?.name) || 'Custom machine';

  if (analysis?.language === 'graph' && compiledFor && analysis.machine?.name !== compiledFor.name) {
    return (
      <Picker label="Target" value={OWN} title="Remove the graph’s units attribute to choose a target.">
        <option value={OWN}>The graph’s own units</option>
      </Picker>
    );
  }
  return (
    <Picker
      label="Target"
      value={listed?.id ?? OWN}
      title={analysis?.machine?.description}
      onChange={(id) => changeInput({ target: id === OWN ? ownTarget : id })}
    >
      {ownTarget !== undefined && <option value={OWN}>{ownName}</option>}
      {TARGETS.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </Picker>
  );
}

type Algorithm = NonNullable<Options['scheduler' | 'expander']>;

const ALGORITHM_NAMES: Record<Algorithm, string> = { swing: 'Swing', peel: 'Peeling' };

const ALGORITHMS = {
  scheduler: { label: 'Scheduler', choices: SCHEDULERS },
  expander: { label: 'Expander', choices: EXPANDERS },
};

export function AlgorithmPicker({ option }: { readonly option: keyof typeof ALGORITHMS }): ReactElement {
  const options = useDocument(({ input }) => input.options);
  const { label, choices } = ALGORITHMS[option];
  return (
    <Picker
      label={label}
      value={options?.[option] ?? choices[0]}
      onChange={(choice) => changeInput({ options: { ...options, [option]: choice } })}
    >
      {choices.map((choice) => (
        <option key={choice} value={choice}>
          {ALGORITHM_NAMES[choice]}
        </option>
      ))}
    </Picker>
  );
}

export function LoopPicker({ screen }: { readonly screen: Screen }): ReactElement | undefined {
  const { loops } = screen.result.analysis;
  if (loops.length < 2) return undefined;
  return (
    <Picker
      label="Loop"
      value={screen.loop.id}
      onChange={(loop) => changeView({ loop, selection: undefined, trips: undefined, openBlocks: undefined })}
    >
      {loops.map((loop) => (
        <option key={loop.id} value={loop.id}>
          {loop.function}: {loop.header} ({loop.status === 'declined' ? 'declined' : `II ${loop.schedule.ii}`}
          )
        </option>
      ))}
    </Picker>
  );
}
