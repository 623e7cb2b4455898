import { Tabs } from 'radix-ui';
import { useSyncExternalStore, type ReactElement } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { changeView } from '../state/document-store';
import { PANELS, useMaximised, type PanelId } from './panel-frame';
import './panels.css';

interface Props {
  readonly panels: Record<PanelId, ReactElement>;
}

const TAB_NAMES: Record<PanelId, string> = {
  source: 'Source',
  why: 'Why II',
  graph: 'Graph',
  table: 'Table',
  chapter: 'Steps',
};

const narrow = matchMedia('(max-width: 820px)');

function onWidthChange(notify: () => void): () => void {
  narrow.addEventListener('change', notify);
  return () => narrow.removeEventListener('change', notify);
}

/** On a phone, one panel is always maximised. */
function Tabbed({ panels }: Props): ReactElement {
  const shown = useMaximised() ?? 'chapter';
  return (
    <Tabs.Root className="tabbed" value={shown} onValueChange={(maximised) => changeView({ maximised })}>
      <Tabs.List className="segmented" aria-label="Panels">
        {PANELS.map((id) => (
          <Tabs.Trigger key={id} value={id}>
            {TAB_NAMES[id]}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      <Tabs.Content value={shown} tabIndex={-1}>
        {panels[shown]}
      </Tabs.Content>
    </Tabs.Root>
  );
}

function Tiled({ panels }: Props): ReactElement {
  return (
    <Group className="tiled" orientation="horizontal">
      <Panel defaultSize="27%" minSize={220}>
        <Group orientation="vertical">
          <Panel defaultSize="62%" minSize={100}>
            {panels.source}
          </Panel>
          <Separator className="gutter" aria-label="Height of the source" />
          <Panel minSize={60}>{panels.why}</Panel>
        </Group>
      </Panel>
      <Separator className="gutter" aria-label="Width of the source" />
      <Panel minSize={520}>
        <Group orientation="vertical">
          <Panel defaultSize="41%" minSize={60}>
            <Group orientation="horizontal">
              <Panel defaultSize="41%" minSize={160}>
                {panels.graph}
              </Panel>
              <Separator className="gutter" aria-label="Width of the graph" />
              <Panel minSize={160}>{panels.table}</Panel>
            </Group>
          </Panel>
          <Separator className="gutter" aria-label="Height of the graph and the table" />
          <Panel minSize={220}>{panels.chapter}</Panel>
        </Group>
      </Panel>
    </Group>
  );
}

export function Workspace(props: Props): ReactElement {
  return useSyncExternalStore(onWidthChange, () => narrow.matches) ? (
    <Tabbed {...props} />
  ) : (
    <Tiled {...props} />
  );
}
