import { useMemo } from 'react';
import { create } from 'zustand';
import type { Span } from '../../../wasm-free-core';
import type { Reveal } from '../../views/source/editor-props';
import type { LoopViewProps, Marking } from '../../views/view-props';
import { changeView, useDocument } from './document-store';
import type { Screen } from './use-screen';

const usePointed = create<{ readonly op?: string }>(() => ({}));

const point = (op: string | undefined): void => usePointed.setState({ op });

const select = (op: string | undefined): void =>
  changeView({ selection: op === useDocument.getState().view.selection ? undefined : op });

/** A place in the source that is no operation: what a remark or a picture of a pass speaks of. */
export const useSourcePlace = create<{ readonly pointed?: Span; readonly sought?: Reveal }>(() => ({}));

export const pointAt = (pointed: Span | undefined): void => useSourcePlace.setState({ pointed });

export const goTo = (span: Span): void => useSourcePlace.setState({ sought: { span, focus: true } });

export function useMarking(): Marking {
  const selected = useDocument(({ view }) => view.selection);
  const pointed = usePointed(({ op }) => op);
  return useMemo(() => ({ selected, pointed, select, point }), [selected, pointed]);
}

/** What the views of a scheduled loop are given; nothing for a declined loop. */
export function useLoopView(screen: Screen | undefined): LoopViewProps | undefined {
  const marking = useMarking();
  const machine = screen?.result.analysis.machine;
  return machine && screen.loop.status !== 'declined' ? { loop: screen.loop, machine, marking } : undefined;
}
