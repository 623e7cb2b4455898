import { Tooltip } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import './common.css';

interface HintProps {
  readonly content: ReactNode;
  /** One element that can take the focus. */
  readonly children: ReactElement;
}

/** Explains its child on hover or focus. */
export function Hint({ content, children }: HintProps): ReactElement {
  return (
    <Tooltip.Provider delayDuration={200}>
      <Tooltip.Root>
        <Tooltip.Trigger asChild>{children}</Tooltip.Trigger>
        <Tooltip.Portal>
          <Tooltip.Content className="floating hint" sideOffset={6} collisionPadding={8}>
            {content}
          </Tooltip.Content>
        </Tooltip.Portal>
      </Tooltip.Root>
    </Tooltip.Provider>
  );
}
