import { Component, type ReactNode } from 'react';
import { Placeholder } from './placeholder';

interface Props {
  /** When this changes, the view gets another try. */
  readonly retryOn: unknown;
  readonly children: ReactNode;
}

interface State {
  readonly retryOn?: unknown;
  readonly failure?: string;
}

/** Keeps a fault in one view from taking down the page, and the user's text with it. */
export class ErrorBoundary extends Component<Props, State> {
  state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { failure: String(error) };
  }

  static getDerivedStateFromProps({ retryOn }: Props, state: State): State | null {
    return retryOn === state.retryOn ? null : { retryOn, failure: undefined };
  }

  render(): ReactNode {
    if (this.state.failure === undefined) return this.props.children;
    return (
      <Placeholder title="This view could not be drawn">
        <p>That is a fault in Loopstage, not in your loop. The link in the address bar reproduces it.</p>
        <code>{this.state.failure}</code>
      </Placeholder>
    );
  }
}
