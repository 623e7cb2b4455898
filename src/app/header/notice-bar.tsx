import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { analyze, useAnalysis } from '../state/analysis-store';
import { showNotice, useNotice, type Notice } from '../state/notice-store';

function Bar({
  notice: { tone, message, action, onDismiss },
  dismissible,
}: {
  readonly notice: Notice;
  readonly dismissible?: boolean;
}): ReactElement {
  function dismiss(): void {
    showNotice(undefined);
    onDismiss?.();
  }
  return (
    <div className="notice" data-tone={tone} role="alert">
      <span>{message}</span>
      {action && (
        <button className="button" onClick={action.run}>
          {action.label}
        </button>
      )}
      {dismissible && (
        <button className="icon-button" aria-label="Dismiss" onClick={dismiss}>
          <X size={15} />
        </button>
      )}
    </div>
  );
}

export function NoticeBar(): ReactElement {
  const notice = useNotice((state) => state.notice);
  const failure = useAnalysis((state) => state.failure);
  const retry = { label: 'Try again', run: () => void analyze() };
  return (
    <>
      {notice && <Bar notice={notice} dismissible />}
      {failure && (
        <Bar
          notice={{
            tone: 'problem',
            message: `The engine gave no result, through no fault of yours. ${failure}`,
            action: retry,
          }}
        />
      )}
    </>
  );
}
