/** From the command's argument and flags to the document that the engine analyses. */
import { createReadStream } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import {
  type Diagnostic,
  type Document,
  LIMITS,
  type LocatedDiagnostic,
  type Restored,
  decodeLink,
  detectLanguage,
  positionsIn,
  readMachine,
  restoreDocument,
} from '../../wasm-free-core';
import { type Flags, isBuiltInTarget } from './options';

export type ByteSource = () => AsyncIterable<Uint8Array>;

/** A fault in one of the files, found before the engine runs. */
export class BadFile extends Error {
  readonly diagnostics: readonly LocatedDiagnostic[];

  constructor(
    readonly fileName: string,
    diagnostics: readonly Diagnostic[],
    readonly text = '',
  ) {
    super(`${fileName} cannot be used`);
    const positionOf = positionsIn(text);
    this.diagnostics = diagnostics.map((diagnostic) => ({
      ...diagnostic,
      ...positionOf(diagnostic.span.start),
    }));
  }
}

const badFile = (fileName: string, code: string, message: string): BadFile =>
  new BadFile(fileName, [{ severity: 'error', code, message, span: { start: 0, end: 0 } }]);

const LINK = /^\s*((https?|file):\/\/\S*)?#v\d+\./;

export const nameOfInput = (file: string): string =>
  file === '-' ? '<stdin>' : LINK.test(file) ? '<link>' : file;

export async function loadDocument(file: string, flags: Flags, stdin: ByteSource): Promise<Document> {
  const name = nameOfInput(file);
  const text = LINK.test(file)
    ? file
    : await readText(name, file === '-' ? stdin : () => createReadStream(file));
  const restored = documentIn(text, name);
  if ('error' in restored) throw badFile(name, 'bad-document', restored.error);

  const { document } = restored;
  const { target, loop, emit, site, ...options } = flags;
  // A saved schedule would hide the effect of the flags that ask for another.
  const { function: chosen, expander, verify, ...deciding } = options;
  const rescheduled = [target, ...Object.values(deciding)].some((flag) => flag !== undefined);
  return {
    ...document,
    target: target === undefined ? document.target : await loadTarget(target),
    options: { ...document.options, ...options },
    schedules: rescheduled ? undefined : document.schedules,
  };
}

function documentIn(text: string, name: string): Restored {
  if (LINK.test(text)) return decodeLink(text);
  if (/^\s*\{/.test(text)) return restoreDocument(text);
  // The language is recorded only where the file's name decided it, so that a link stays open to any other text.
  const language = detectLanguage(text, name);
  return {
    document: { version: 1, source: text, ...(language !== detectLanguage(text) && { language }), view: {} },
  };
}

async function loadTarget(target: string): Promise<Document['target']> {
  if (isBuiltInTarget(target)) return target;
  const json = await readText(target, () => createReadStream(target));
  const { machine, diagnostics } = readMachine(json);
  if (!machine) throw new BadFile(target, diagnostics, json);
  return { json };
}

/** UTF-8, or UTF-16 with a byte order mark, which is what PowerShell's `>` writes. */
async function readText(name: string, open: ByteSource): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of open()) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > LIMITS.sourceBytes) break;
    }
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    throw badFile(
      name,
      'unreadable',
      `cannot read the file: ${getSystemErrorMap().get(errno)?.[1] ?? message}`,
    );
  }
  if (size > LIMITS.sourceBytes)
    throw badFile(
      name,
      'too-large',
      `the file is larger than the limit of ${LIMITS.sourceBytes / 2 ** 20} MB`,
    );

  const bytes = Buffer.concat(chunks);
  const mark = bytes.toString('hex', 0, 2);
  const text = new TextDecoder(mark === 'fffe' ? 'utf-16le' : mark === 'feff' ? 'utf-16be' : 'utf-8').decode(
    bytes,
  );
  if (!text.includes('\0')) return text;
  const remedy = text.startsWith('BC')
    ? 'it looks like LLVM bitcode, so compile with -S or run llvm-dis'
    : 'save it as UTF-8';
  throw badFile(name, 'not-text', `this is not a text file; ${remedy}`);
}
