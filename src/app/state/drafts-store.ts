/** What the user typed is kept as a draft, one for each document that was edited, so that opening another loses nothing. */
import * as z from 'zod/mini';
import { create } from 'zustand';
import { restoreDocument, serializeDocument, type Document } from '../../../wasm-free-core';
import { exampleWith } from '../../examples/examples';
import { currentDocument } from './analysis-store';
import { openDocument, useDocument } from './document-store';
import { showNotice } from './notice-store';
import { readStored, store } from './storage';

const KEPT = 12;
const SAVE_AFTER_MS = 300;

const storedDrafts = z.array(z.object({ savedAt: z.number(), dismissed: z.boolean(), text: z.string() }));

export interface Draft {
  /** Also tells it from the others. */
  readonly savedAt: number;
  /** The user has turned down the offer to go back to it. */
  readonly dismissed: boolean;
  readonly document: Document;
}

function readDrafts(): Draft[] {
  try {
    return storedDrafts.parse(JSON.parse(readStored('drafts') ?? '[]')).flatMap(({ text, ...draft }) => {
      const restored = restoreDocument(text);
      return 'document' in restored ? [{ ...draft, document: restored.document }] : [];
    });
  } catch {
    return [];
  }
}

/** The newest comes first. */
export const useDrafts = create<{ readonly drafts: readonly Draft[] }>(() => ({ drafts: readDrafts() }));

/** Starts from storage, where another tab may have written. */
function updateDrafts(update: (drafts: Draft[]) => Draft[]): void {
  const drafts = update(readDrafts()).slice(0, KEPT);
  store(
    'drafts',
    JSON.stringify(drafts.map(({ document, ...draft }) => ({ ...draft, text: serializeDocument(document) }))),
  );
  useDrafts.setState({ drafts });
}

/** The draft that the open document continues. */
let continued: number | undefined;
let unsaved: number | undefined;

function saveDraft(): void {
  if (unsaved === undefined) return;
  window.clearTimeout(unsaved);
  unsaved = undefined;
  const document = currentDocument();
  if (document.source.trim() === '' || exampleWith(document)) return;
  const draft = { savedAt: Date.now(), dismissed: false, document };
  updateDrafts((drafts) => [draft, ...drafts.filter(({ savedAt }) => savedAt !== continued)]);
  continued = draft.savedAt;
}

function offer({ savedAt, document }: Draft): void {
  showNotice({
    tone: 'offer',
    message: 'The loop that you edited is kept, under “Your drafts” in the list of examples.',
    action: { label: 'Back to my draft', run: () => openKeepingDraft(document) },
    onDismiss: () =>
      updateDrafts((drafts) =>
        drafts.map((draft) => (draft.savedAt === savedAt ? { ...draft, dismissed: true } : draft)),
      ),
  });
}

export function openKeepingDraft(document: Document): void {
  saveDraft();
  const { drafts } = useDrafts.getState();
  continued = drafts.find((draft) => draft.document.source === document.source)?.savedAt;
  openDocument(document);
  const newest = drafts.at(0);
  if (newest && !newest.dismissed && continued === undefined) offer(newest);
  else showNotice(undefined);
}

/** From now on, edits are saved. */
export function keepDrafts(): void {
  useDocument.subscribe(({ input, opened }, before) => {
    const edited = input.source !== before.input.source || continued !== undefined;
    if (opened === before.opened && input !== before.input && edited)
      unsaved ??= window.setTimeout(saveDraft, SAVE_AFTER_MS);
  });
  window.addEventListener('pagehide', saveDraft);
}
