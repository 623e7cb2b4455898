import { Check, Copy } from 'lucide-react';
import { Popover } from 'radix-ui';
import { useRef, useState, type ReactElement } from 'react';
import { encodeLink } from '../../../wasm-free-core';
import { currentDocument } from '../state/analysis-store';
import { isLocal, shareAddress } from './share-address';

function ShareLink(): ReactElement {
  const [url] = useState(() =>
    shareAddress(location.href, import.meta.env.VITE_PUBLIC_URL, encodeLink(currentDocument())),
  );
  const [copying, setCopying] = useState<'done' | 'refused'>();
  const field = useRef<HTMLInputElement>(null);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(url.href);
      setCopying('done');
    } catch {
      field.current?.select();
      setCopying('refused');
    }
  }

  return (
    <>
      <strong>A link to exactly this</strong>
      <p>It holds the source, the target, the schedule, the step and the selection. Nothing is uploaded.</p>
      <div className="share-row">
        <input
          ref={field}
          aria-label="Link"
          readOnly
          value={url.href}
          onFocus={(event) => event.target.select()}
        />
        <button className="button" data-primary aria-live="polite" onClick={() => void copy()}>
          {copying === 'done' ? <Check size={14} /> : <Copy size={14} />}
          {copying === 'done' ? 'Copied' : 'Copy'}
        </button>
      </div>
      {copying === 'refused' && (
        <p role="alert">The browser refused to copy. The link is selected, so copy it with the keyboard.</p>
      )}
      {isLocal(url) && (
        <p className="share-warning">
          This link points at this computer, so it will not open for others. The part from the # on works in
          any copy of Loopstage.
        </p>
      )}
    </>
  );
}

export function Share(): ReactElement {
  return (
    <Popover.Root>
      <Popover.Trigger className="button" data-primary>
        Share
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="floating popover"
          aria-label="Share a link"
          align="end"
          sideOffset={6}
          collisionPadding={8}
        >
          <ShareLink />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
