import { useMemo, useState, type ReactElement } from 'react';
import {
  positionsIn,
  type Language,
  type LocatedDiagnostic,
  type LoopAnalysis,
  type Position,
  type Span,
} from '../../../wasm-free-core';
import { asSentence } from '../../story/words';
import type { Marking } from '../view-props';
import { DiagnosticList } from './diagnostic-list';
import { Editor } from './editor';
import type { Highlight, Reveal } from './editor-props';
import { loopFinder } from './loop-places';
import { operationFinder, spansOf } from './operation-spans';
import './source.css';

interface SourceViewProps {
  readonly source: string;
  readonly language: Language;
  readonly dark: boolean;
  /** The newest findings, and whether they are about this very text. */
  readonly diagnostics: readonly LocatedDiagnostic[];
  readonly settled: boolean;
  /** All the loops, and the one on screen. Absent unless they were found in this very text. */
  readonly loops?: readonly LoopAnalysis[];
  readonly loop?: LoopAnalysis;
  readonly marking: Marking;
  /** A place that another view points at, and one that it has asked to go to. */
  readonly pointedAt?: Span;
  readonly sought?: Reveal;
  onEdit(source: string): void;
  onChooseLoop(id: string): void;
}

function declinedWarning(source: string, loop: LoopAnalysis | undefined): LocatedDiagnostic[] {
  const span = loop?.status === 'declined' ? (loop.culprit ?? loop.span) : undefined;
  if (loop?.status !== 'declined' || !span) return [];
  return [
    {
      severity: 'warning',
      code: 'declined',
      message: asSentence(loop.reason),
      span,
      ...positionsIn(source)(span.start),
    },
  ];
}

function highlightsOf(loop: LoopAnalysis | undefined, { selected, pointed }: Marking): Highlight[] {
  const whole: Highlight[] = loop?.span ? [{ span: loop.span, kind: 'loop' }] : [];
  if (!loop || loop.status === 'declined') return whole;
  const marks = (op: string | undefined, kind: Highlight['kind']) =>
    spansOf(loop, op).map((span) => ({ span, kind }));
  return [...whole, ...marks(selected, 'selected'), ...marks(pointed, 'pointed')];
}

export function SourceView({
  source,
  language,
  dark,
  diagnostics,
  settled,
  loops,
  loop,
  marking,
  pointedAt,
  sought,
  onEdit,
  onChooseLoop,
}: SourceViewProps): ReactElement {
  const scheduled = loop?.status === 'declined' ? undefined : loop;
  const findings = useMemo(
    () => [...diagnostics, ...declinedWarning(source, loop)],
    [diagnostics, source, loop],
  );
  const highlights = useMemo(
    (): Highlight[] => [
      ...highlightsOf(loop, marking),
      ...(pointedAt ? [{ span: pointedAt, kind: 'pointed' } as const] : []),
    ],
    [loop, marking, pointedAt],
  );
  const operationAt = useMemo(() => scheduled && operationFinder(source, scheduled), [source, scheduled]);

  const error = settled ? diagnostics.find(({ severity }) => severity === 'error') : undefined;
  const subject = error?.span ?? (scheduled && spansOf(scheduled, marking.selected).at(0)) ?? loop?.span;
  const [reveal, setReveal] = useState<Reveal>();
  const [revealed, setRevealed] = useState<typeof subject>();
  if (subject && subject !== revealed) {
    setRevealed(subject);
    setReveal({ span: subject, atTop: subject === loop?.span });
  }

  const [lastSought, setLastSought] = useState(sought);
  if (sought !== lastSought) {
    setLastSought(sought);
    setReveal(sought);
  }

  function onCursor(position: Position): void {
    const op = operationAt?.(position);
    const other = op === undefined && loops ? loopFinder(source, loops)(position.line) : undefined;
    if (other && other !== loop) onChooseLoop(other.id);
    else if (operationAt && op !== marking.selected) marking.select(op);
  }

  return (
    <div className="source-view">
      <Editor
        label="Source text"
        source={source}
        language={language}
        dark={dark}
        diagnostics={settled ? findings : undefined}
        highlights={settled ? highlights : undefined}
        reveal={reveal}
        onEdit={onEdit}
        onPoint={(position) => marking.point(position && operationAt?.(position))}
        onCursor={onCursor}
      />
      <DiagnosticList
        label="Diagnostics"
        diagnostics={findings}
        onChoose={(span) => setReveal({ span, focus: true })}
      />
    </div>
  );
}
