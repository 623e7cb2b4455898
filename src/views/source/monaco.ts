/** Monaco with the few features that we use. Only the lazily loaded editor may import this. */
import * as monaco from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/gotoError/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/toggleTabFocusMode/register';
import 'monaco-editor/features/wordOperations/register';
import 'monaco-editor/languages/definitions/cpp/register';
import { GRAMMARS } from './grammars';

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

for (const [id, { tokens, configuration }] of Object.entries(GRAMMARS)) {
  monaco.languages.register({ id });
  monaco.languages.setMonarchTokensProvider(id, tokens);
  monaco.languages.setLanguageConfiguration(id, configuration);
}

/** Monaco takes only hexadecimal colours, so ours are resolved through an element. */
function hexOf(variable: string): string {
  const probe = document.body.appendChild(document.createElement('span'));
  probe.style.color = `var(${variable})`;
  const channels = getComputedStyle(probe).color.match(/\d+/g) ?? [];
  probe.remove();
  return `#${channels.map((channel) => Number(channel).toString(16).padStart(2, '0')).join('')}`;
}

const TOKEN_COLOURS = {
  '': '--text',
  comment: '--text-muted',
  keyword: '--code-keyword',
  type: '--code-type',
  number: '--code-number',
  string: '--code-number',
  label: '--code-label',
};

export function matchPageTheme(dark: boolean): void {
  monaco.editor.defineTheme('page', {
    base: dark ? 'vs-dark' : 'vs',
    inherit: false,
    rules: Object.entries(TOKEN_COLOURS).map(([token, variable]) => ({ token, foreground: hexOf(variable) })),
    colors: {
      // With one colour for the first depth and none for the rest, brackets read as plain text.
      'editorBracketHighlight.foreground1': hexOf('--text'),
      'editorBracketHighlight.foreground2': '#00000000',
      'editorBracketHighlight.foreground3': '#00000000',
      'editorInfo.foreground': '#00000000',
      'editor.background': hexOf('--panel'),
      'editor.foreground': hexOf('--text'),
      'editor.selectionBackground': `${hexOf('--accent')}44`,
      'editorLineNumber.foreground': hexOf('--text-muted'),
      'editorLineNumber.activeForeground': hexOf('--text'),
      'editorError.foreground': hexOf('--wrong'),
      'editorWarning.foreground': hexOf('--caution'),
      'editorWidget.background': hexOf('--panel'),
      'editorWidget.border': hexOf('--border'),
    },
  });
  monaco.editor.setTheme('page');
}

export { monaco };
