/** Each kind of export as it will be, with the buttons that take it away. */
import { useCallback, useRef, useState, type ReactElement } from 'react';
import { download } from '../files/download';
import { pngFile, pngSize, svgFile, type Picture } from './picture';

interface Named {
  /** Of the file, without its extension. */
  readonly name: string;
  readonly title: string;
}

interface Action {
  readonly label: string;
  /** Said when it has worked. */
  readonly done: string;
  run(): unknown;
}

const PREVIEW_CHARACTERS = 50_000;

/** A picture this many times as high as wide would shrink to a sliver, so it scrolls instead. */
const TALL = 1.5;
const SCROLLED = { 'data-scrolled': true, tabIndex: 0, role: 'group', 'aria-label': 'Preview' };

const saving = (label: string, file: string, content: () => Blob | Promise<Blob>): Action => ({
  label,
  done: `Downloaded ${file}`,
  run: async () => download(file, await content()),
});

const copying = (label: string, text: string): Action => ({
  label,
  done: 'Copied',
  run: () => navigator.clipboard.writeText(text),
});

function Actions({
  actions,
  note,
}: {
  readonly actions: readonly Action[];
  readonly note?: string;
}): ReactElement {
  const [said, say] = useState<string>();
  async function perform(action: Action): Promise<void> {
    try {
      await action.run();
      say(action.done);
    } catch {
      say(`The browser refused “${action.label}”.`);
    }
  }
  return (
    <div className="export-row">
      {actions.map((action, index) => (
        <button
          key={action.label}
          className="button"
          data-primary={index === 0 || undefined}
          onClick={() => void perform(action)}
        >
          {action.label}
        </button>
      ))}
      <span role="status" aria-label="Export">
        {said ?? note}
      </span>
    </div>
  );
}

export function PicturePreview({
  name,
  title,
  picture,
  cut,
}: Named & { readonly picture: Picture; readonly cut: boolean }): ReactElement {
  const show = useCallback(
    (image: HTMLImageElement) => {
      const url = URL.createObjectURL(svgFile(picture));
      image.src = url;
      return () => URL.revokeObjectURL(url);
    },
    [picture],
  );
  const { width, height } = pngSize(picture);
  const actions = [
    saving('Download SVG', `${name}.svg`, () => svgFile(picture)),
    saving('Download PNG', `${name}.png`, () => pngFile(picture)),
    copying('Copy SVG', picture.svg),
    {
      label: 'Copy PNG',
      done: 'Copied',
      run: () => navigator.clipboard.write([new ClipboardItem({ 'image/png': pngFile(picture) })]),
    },
  ];
  return (
    <>
      <div className="export-preview" {...(picture.height > TALL * picture.width && SCROLLED)}>
        <img ref={show} alt={title} />
      </div>
      <Actions
        actions={actions}
        note={
          cut
            ? 'This view is too large for one picture: a part is cut off.'
            : `The PNG has ${width} × ${height} pixels.`
        }
      />
    </>
  );
}

export function TextPreview({
  name,
  title,
  text,
  extension,
}: Named & { readonly text: string; readonly extension: string }): ReactElement {
  const file = `${name}.${extension}`;
  return (
    <>
      <textarea
        className="export-preview"
        aria-label={title}
        readOnly
        wrap="off"
        value={text.slice(0, PREVIEW_CHARACTERS)}
      />
      <Actions
        actions={[
          saving('Download', file, () => new Blob([text], { type: 'text/plain' })),
          copying('Copy', text),
        ]}
        note={text.length > PREVIEW_CHARACTERS ? `The preview shows only the beginning of ${file}.` : file}
      />
    </>
  );
}

export function PagesPreview({ name, title, html }: Named & { readonly html: string }): ReactElement {
  const frame = useRef<HTMLIFrameElement>(null);
  const actions = [
    { label: 'Print', done: '', run: () => frame.current?.contentWindow?.print() },
    saving('Download HTML', `${name}.html`, () => new Blob([html], { type: 'text/html' })),
  ];
  return (
    <>
      <iframe
        ref={frame}
        className="export-preview"
        title={title}
        sandbox="allow-same-origin allow-modals"
        srcDoc={html}
      />
      <Actions actions={actions} note="One step to a page." />
    </>
  );
}
