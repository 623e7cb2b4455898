import { create } from 'zustand';

export interface Notice {
  readonly tone: 'problem' | 'offer';
  readonly message: string;
  readonly action?: { readonly label: string; run(): void };
  onDismiss?(): void;
}

/** One message about the document as a whole. The next document that opens takes it away. */
export const useNotice = create<{ readonly notice?: Notice }>(() => ({}));

export function showNotice(notice: Notice | undefined): void {
  useNotice.setState({ notice });
}
