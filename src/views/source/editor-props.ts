import type { Diagnostic, Language, Position, Span } from '../../../wasm-free-core';

/** A request to bring some text into view. Each new object is a new request. */
export interface Reveal {
  readonly span: Span;
  /** Where it goes if it is out of view: to the top, or else to the centre. */
  readonly atTop?: boolean;
  /** Also put the cursor there. */
  readonly focus?: boolean;
}

export interface Highlight {
  readonly span: Span;
  readonly kind: 'selected' | 'pointed' | 'loop';
}

/** Offsets are into `source`. */
export interface EditorProps {
  /** The accessible name of the text box. */
  readonly label: string;
  readonly source: string;
  readonly language: Language | 'json';
  readonly dark: boolean;
  /** Absent while the analysis lags behind the text; the editor then keeps, and shifts, what it has. */
  readonly diagnostics?: readonly Diagnostic[];
  readonly highlights?: readonly Highlight[];
  readonly reveal?: Reveal;
  onEdit(source: string): void;
  onCursor?(position: Position): void;
  onPoint?(position: Position | undefined): void;
}
