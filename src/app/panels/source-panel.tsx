import { useMemo, type ReactElement } from 'react';
import { detectLanguage, type Language, type LocatedDiagnostic } from '../../../wasm-free-core';
import { SourceView } from '../../views/source/source-view';
import { useAnalysis } from '../state/analysis-store';
import { editSource, useDocument } from '../state/document-store';
import { useMarking } from '../state/marking-store';
import { useTheme } from '../state/theme-store';
import type { Screen } from '../state/use-screen';
import { PanelFrame } from './panel-frame';

const LANGUAGE_NAMES: Record<Language, string> = { c: 'C', llvm: 'LLVM IR', graph: 'Graph (DOT)' };
const NO_DIAGNOSTICS: readonly LocatedDiagnostic[] = [];

export function SourcePanel({ screen }: { readonly screen?: Screen }): ReactElement {
  const input = useDocument((state) => state.input);
  const latest = useAnalysis((state) => state.latest);
  const dark = useTheme((state) => state.dark);
  const marking = useMarking();
  const { source } = input;
  const language = useMemo(() => input.language ?? detectLanguage(input.source), [input]);
  return (
    <PanelFrame id="source" title="Source" aside={LANGUAGE_NAMES[language]} subject={input}>
      <SourceView
        source={source}
        language={language}
        dark={dark}
        diagnostics={latest?.analysis.diagnostics ?? NO_DIAGNOSTICS}
        settled={latest?.job.input.source === source}
        loop={screen?.result.job.input.source === source ? screen.loop : undefined}
        marking={marking}
        onEdit={editSource}
      />
    </PanelFrame>
  );
}
