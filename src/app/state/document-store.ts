import { create } from 'zustand';
import type { Document, Input, View } from '../../../wasm-free-core';

interface DocumentState {
  readonly input: Input;
  readonly view: View;
  /** Counts the documents opened, which tells another document from an edit of this one. */
  readonly opened: number;
}

/** What the user decides. All else on screen follows from it. */
export const useDocument = create<DocumentState>(() => ({ input: { source: '' }, view: {}, opened: 0 }));

export function openDocument({ source, language, target, options, schedules, view }: Document): void {
  useDocument.setState(({ opened }) => ({
    input: { source, language, target, options, schedules },
    view,
    opened: opened + 1,
  }));
}

/** A saved schedule answers the input that it was saved with, so any change drops it. */
export function changeInput(change: Partial<Input>): void {
  useDocument.setState(({ input }) => ({ input: { ...input, ...change, schedules: undefined } }));
}

export function editSource(source: string): void {
  changeInput({ source, language: undefined });
}

export function changeView(change: View): void {
  useDocument.setState(({ view }) => ({ view: { ...view, ...change } }));
}
