import { Pin } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { memo, type ReactElement } from 'react';
import { PEELING_TABS, type PeelingTab, type ScheduledLoop } from '../../../wasm-free-core';
import { canDepart, shownDeparture } from '../../story/peel/peel-departure';
import { verdictsOf } from '../../story/peel/peel-move-narration';
import { Placeholder } from '../../views/common/placeholder';
import { Segmented } from '../../views/common/segmented';
import { rovingFocus } from '../../views/drawing/roving-focus';
import { ExitPicker } from '../../views/peeling/exit-picker';
import { shownTrips } from '../../views/peeling/shown-trips';
import { NarrationBar } from '../../views/transport/narration-bar';
import { dwellMs } from '../../views/transport/pacing';
import { Transport, type Player } from '../../views/transport/transport';
import { TripControl } from '../../views/transport/trip-control';
import { useGuidance } from '../lessons/guidance-store';
import { Later } from '../later';
import { faultyPart, useAnalysis } from '../state/analysis-store';
import { changeView, useDocument } from '../state/document-store';
import { usePictured } from '../state/use-pictured';
import { mostTrips, type Screen } from '../state/use-screen';
import { ChapterContent } from './chapter-content';
import { PanelFrame } from './panel-frame';
import { ComparisonControls } from './pin-controls';

const TAB_NAMES: Record<PeelingTab, string> = { blocks: 'Blocks', timeline: 'Timeline', code: 'Code' };

const MOVES = [
  { value: 'hops', label: 'Each hop' },
  { value: 'stages', label: 'Whole stages' },
] as const;

function NoLoop(): ReactElement {
  const { latest, failure } = useAnalysis();
  if (!latest || latest.analysis.loops.length > 0)
    return <Placeholder>{failure ? 'There is no result to show.' : 'Compiling…'}</Placeholder>;
  const faulty = faultyPart(latest);
  if (faulty === 'machine')
    return (
      <Placeholder title="The machine could not be read">Mend it, or choose another target.</Placeholder>
    );
  return (
    <Placeholder title={faulty ? 'The source could not be read' : 'There is no loop here yet'}>
      <p>Choose an example, or write a loop in C:</p>
      <code>{'for (i = 0; i < n; i++) a[i] = b[i] * c;'}</code>
      <p>or paste the LLVM IR of a function with a loop, as printed by</p>
      <code>
        clang -O2 -fno-unroll-loops -fno-vectorize -fno-discard-value-names -S -emit-llvm -o - loop.c
      </code>
      <p>or type a listing from a course, one operation a line:</p>
      <code>
        r3 = load r1
        <br />
        r4 = r4 + r3
      </code>
      <p>or write a dependence graph:</p>
      <code>{'digraph { a [op=load]; b [op=mul]; a -> b; b -> b [distance=1]; }'}</code>
    </Placeholder>
  );
}

function RunControls({
  loop,
  trips,
}: {
  readonly loop: ScheduledLoop;
  readonly trips: number;
}): ReactElement {
  const edited = useDocument(({ view }) => view.edits) !== undefined;
  return (
    <>
      {edited && (
        <button className="button run-reset" onClick={() => changeView({ edits: undefined })}>
          Reset values
        </button>
      )}
      <TripControl
        trips={trips}
        knownTrips={loop.knownTrips}
        most={mostTrips(loop)}
        onTrips={(trips) => changeView({ trips })}
      />
    </>
  );
}

function Controls({
  screen: { result, step, loop, trips, choice, peelSteps, detail },
}: {
  readonly screen: Screen;
}): ReactElement | undefined {
  const moves = useDocument(({ view }) => view.moves) ?? 'hops';
  const pinned = useDocument(({ view }) => view.tab) !== undefined;
  if (step.content.kind === 'compare') return <ComparisonControls loop={loop.id} />;
  const pass = 'index' in step.content ? result.analysis.passes[step.content.index] : undefined;
  if (pass) return <Later.PassControl pass={pass} />;
  if (loop.status !== 'declined' && step.content.kind === 'run')
    return <RunControls loop={loop} trips={trips} />;
  if (loop.status !== 'declined' && ['expanders', 'kernel-only'].includes(step.content.kind))
    return (
      <TripControl
        trips={trips}
        knownTrips={loop.knownTrips}
        most={mostTrips(loop)}
        onTrips={(trips) => changeView({ trips })}
      />
    );
  if (loop.status !== 'declined' && step.content.kind === 'in-order')
    return <Later.InOrderControls loop={loop} scene={step.content.scene} trips={trips} />;
  if (loop.status === 'declined' || (step.content.kind !== 'peel' && step.content.kind !== 'timeline'))
    return undefined;
  const peeling = step.content.kind === 'peel';
  const { scene } = step.content;
  const departs = canDepart(loop, scene);
  const departure = shownDeparture(loop, scene, trips, choice);
  const shown = shownTrips(loop, scene, trips, departure, verdictsOf(scene, detail));
  const journeys = peelSteps.some(({ edit }) => edit.kind === 'hop' && edit.to !== edit.destination);
  return (
    <>
      {(loop.counted || !departs) && (
        <TripControl
          trips={shown.trips}
          fixedBy={shown.fixedBy}
          knownTrips={loop.knownTrips}
          most={mostTrips(loop)}
          onTrips={(trips) => changeView({ trips })}
        />
      )}
      {departs && <ExitPicker {...{ loop, scene, trips, choice }} onChoose={changeView} />}
      {peeling && journeys && !departs && (
        <Segmented
          label="One step moves"
          value={moves}
          choices={MOVES}
          onChange={(moves) => changeView({ moves })}
        />
      )}
      {peeling && (
        <div className="panel-tabs">
          <Tabs.List className="segmented" aria-label="View of the peeling">
            {PEELING_TABS.map((tab) => (
              <Tabs.Trigger key={tab} value={tab} onClick={() => changeView({ tab })}>
                {TAB_NAMES[tab]}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          <button
            className="icon-button"
            aria-label="Stay on this tab"
            title={
              pinned
                ? 'Staying on this tab. Click to let each step choose.'
                : 'Each step chooses its tab. Click to stay on this one.'
            }
            aria-pressed={pinned}
            onClick={() => changeView({ tab: pinned ? undefined : scene.tab })}
          >
            <Pin size={13} fill={pinned ? 'currentColor' : 'none'} />
          </button>
        </div>
      )}
    </>
  );
}

function Chapter({ screen, player }: { readonly screen: Screen; readonly player: Player }): ReactElement {
  const chosenTab = useDocument(({ view }) => view.tab);
  const isCovered = useGuidance(({ covers }) => covers.includes('narration'));
  const pictured = usePictured(screen);
  const { story, step, narration } = screen;
  const tab = step.content.kind === 'peel' ? (chosenTab ?? step.content.scene.tab) : undefined;
  const footer = (
    <>
      <NarrationBar
        narration={narration}
        dwellMs={player.playing ? dwellMs(narration, player.speed) : undefined}
      />
      <Transport
        story={story}
        step={step}
        title={isCovered ? step.section : narration.title}
        player={player}
      />
    </>
  );
  return (
    <Tabs.Root
      className="fill"
      value={tab ?? ''}
      onValueChange={(value) => changeView({ tab: PEELING_TABS.find((name) => name === value) })}
    >
      <PanelFrame
        id="chapter"
        title={step.chapter.heading}
        aside={<Controls screen={screen} />}
        footer={footer}
        subject={`${screen.result.job.id} ${pictured.step.id} ${chosenTab}`}
      >
        {/* One element for every tab and chapter, so that a drawing moves on from step to step. */}
        <Tabs.Content
          className="fill"
          value={tab ?? ''}
          tabIndex={-1}
          ref={rovingFocus}
          data-step={pictured.step.id}
          data-opening={screen.isOpening || undefined}
          {...(!tab && { role: undefined, 'aria-labelledby': undefined })}
        >
          <ChapterContent screen={pictured} />
        </Tabs.Content>
      </PanelFrame>
    </Tabs.Root>
  );
}

/** The large panel: the current chapter, its sentence and the transport. */
export const ChapterPanel = memo(function ChapterPanel({
  screen,
  player,
}: {
  readonly screen?: Screen;
  readonly player: Player;
}): ReactElement {
  return screen ? (
    <Chapter screen={screen} player={player} />
  ) : (
    <PanelFrame id="chapter" title="Peeling" subject={undefined}>
      <NoLoop />
    </PanelFrame>
  );
});
