import { create } from 'zustand';
import { detectLanguage, type Document, type Input, type Options, type View } from '../../../wasm-free-core';

interface DocumentState {
  readonly input: Input;
  readonly view: View;
  /** Counts the documents opened, which tells another document from an edit of this one. */
  readonly opened: number;
}

/** What the user decides. All else on screen follows from it. */
export const useDocument = create<DocumentState>(() => ({ input: { source: '' }, view: {}, opened: 0 }));

export function openDocument({ source, language, target, options, schedules, view }: Document): void {
  // A language that would be detected anyway must not bind the next paste.
  const override = language && language !== detectLanguage(source) ? language : undefined;
  useDocument.setState(({ opened }) => ({
    input: { source, language: override, target, options, schedules },
    view,
    opened: opened + 1,
  }));
}

/** A saved schedule answers the input that it was saved with, so any change drops it. */
export function changeInput(change: Partial<Input>): void {
  useDocument.setState(({ input }) => ({ input: { ...input, ...change, schedules: undefined } }));
}

/** An option set to `undefined` goes back to its default, and takes no room in a link. */
export function changeOptions(change: Options): void {
  const merged = Object.entries({ ...useDocument.getState().input.options, ...change });
  const chosen = merged.filter(([, value]) => value !== undefined);
  changeInput({ options: chosen.length > 0 ? Object.fromEntries(chosen) : undefined });
}

/** A list of switches with one of them set or cleared. Absent when none is set. */
export function toggled<Name>(
  names: readonly Name[] | undefined,
  name: Name,
  set: boolean,
): Name[] | undefined {
  const result = [...(names ?? []).filter((other) => other !== name), ...(set ? [name] : [])];
  return result.length > 0 ? result : undefined;
}

export function changeView(change: View): void {
  useDocument.setState(({ view }) => ({ view: { ...view, ...change } }));
}

/** What was chosen within the last loop means nothing in the next. */
export function chooseLoop(loop: string): void {
  changeView({
    loop,
    selection: undefined,
    trips: undefined,
    elements: undefined,
    edits: undefined,
    exit: undefined,
    exitIteration: undefined,
    openBlocks: undefined,
  });
}
