// Reads the top-level entries, kind by kind, so that each kind finds what it refers to already read.
// An error ends its entry, and the other entries of that kind are still checked.
import { type Diagnostic, InputError, type Span } from '../../diagnostics';
import type { Effects } from '../../ir/instructions';
import { type DataLayout, parseLayout } from '../../ir/layout';
import type { Func, Module } from '../../ir/module';
import { type StructType, quoteName, typeText } from '../../ir/types';
import { readGroup } from './attributes';
import { type Context, Unmodelled } from './context';
import { Cursor, spanOf } from './cursor';
import { fieldNamer } from './debug-info';
import { declarationsToPrint, outdatedIntrinsics } from './declarations';
import { type Header, readFunction, readHeader } from './functions';
import { readGlobalEntry } from './globals';
import type { Token } from './lexer';
import { MetadataTable } from './metadata';
import { type Entry, type EntryKind, type Outline, outlineOf } from './outline';
import { didYouMean } from './suggest';
import { TypeReader } from './types';
import { type CarriedFunction, carryFunction } from './unmodelled';

const MOST_ERRORS = 20;
const MOST_NAMES_IN_NOTE = 5;
const LAYOUT_PART =
  /^([eE]|m:[a-z]|(F[in]|[SAPG])\d{1,4}|(p[ue]{0,2}\d*|[ifv]\d+|[as]0?|ni)(:\d{1,4}){1,9}|n\d+(:\d+){0,9})$/;

export interface Reading {
  /** Absent when there is an error. */
  readonly module?: Module;
  readonly diagnostics: Diagnostic[];
}

function strayText(cursor: Cursor): InputError {
  const isBody = cursor.isKind('local') || cursor.isKind('label');
  const advice = isBody
    ? " Instructions belong inside a function: 'define void @f() { … }'."
    : didYouMean(cursor.token.text, ['define', 'declare', 'attributes', 'target']);
  return cursor.expected("'define' or another top-level entry", advice);
}

function checkLayout({ text, start }: Token): void {
  let offset = start + 1;
  for (const part of text === '' ? [] : text.split('-')) {
    const span = { start: offset, end: offset + part.length };
    if (!LAYOUT_PART.test(part))
      throw new InputError('syntax', 'This part of the data layout is not one that LLVM knows.', span);
    offset = span.end + 1;
  }
}

function byName<T>(items: readonly T[], nameOf: (item: T) => Token, sigil: string): Map<string, T> {
  const found = new Map<string, T>();
  for (const item of items) {
    const name = nameOf(item);
    if (found.has(name.text))
      throw new InputError(
        'redefinition',
        `${sigil}${quoteName(name.text)} is already defined.`,
        spanOf(name),
      );
    found.set(name.text, item);
  }
  return found;
}

function fragmentNote(dangling: ReadonlyMap<string, Span>): Diagnostic[] {
  const missing = [...dangling].sort(([, a], [, b]) => a.start - b.start);
  if (missing.length === 0) return [];
  const names = missing.slice(0, MOST_NAMES_IN_NOTE).map(([spelling]) => spelling);
  const more = missing.length > names.length ? ` and ${missing.length - names.length} more` : '';
  const message = `The text mentions ${names.join(', ')}${more} without a full definition. Such attributes and metadata are left out, and such globals are taken to be external.`;
  return [{ severity: 'note', code: 'fragment', message, span: missing[0][1] }];
}

class ModuleReader {
  private readonly cursor: Cursor;
  private readonly outline: Outline;
  private readonly diagnostics: Diagnostic[] = [];
  private readonly errors = new Map<number, Diagnostic>();

  constructor(source: string) {
    this.cursor = new Cursor(source);
    this.outline = outlineOf(source);
  }

  read(): Reading {
    const module = this.readEntries();
    const errors = [...this.errors.values()].sort((a, b) => a.span.start - b.span.start);
    return errors.length > 0 ? { diagnostics: errors } : { module, diagnostics: this.diagnostics };
  }

  private entries(...kinds: EntryKind[]): Entry[] {
    return this.outline.entries.filter(({ kind }) => kinds.includes(kind));
  }

  /** The results of the items that are read without an error. */
  private attempt<T, R>(items: readonly T[], read: (item: T) => R): R[] {
    const results: R[] = [];
    let failures = 0;
    for (const item of items) {
      try {
        results.push(read(item));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        this.errors.set(error.diagnostic.span.start, error.diagnostic);
        if (++failures === MOST_ERRORS) break;
      }
    }
    return results;
  }

  private finish(entry: Entry): void {
    const { start } = this.cursor.token;
    if (start < entry.end) throw strayText(this.cursor);
    if (start > entry.end) {
      this.cursor.seek(entry.end);
      throw this.cursor.expected('the entry before this one to be finished');
    }
  }

  private each<R>(kinds: EntryKind[], read: (entry: Entry) => R): R[] {
    return this.attempt(this.entries(...kinds), (entry) => {
      this.cursor.seek(entry.start);
      const result = read(entry);
      this.finish(entry);
      return result;
    });
  }

  private readTarget(): { triple?: string; layout: DataLayout } {
    const { cursor } = this;
    const settings = new Map(
      this.each(['target'], () => {
        cursor.take();
        if (!cursor.is('triple') && !cursor.is('datalayout'))
          throw cursor.expected("'triple' or 'datalayout'");
        const key = cursor.take().text;
        cursor.expect('=');
        const value = cursor.expectKind('string', 'a string');
        if (key === 'datalayout') checkLayout(value);
        return [key, value.text];
      }),
    );
    return { triple: settings.get('triple'), layout: parseLayout(settings.get('datalayout')) };
  }

  /** Entries that nothing looks into. Returns those that the code may depend on. */
  private readPreamble(): string[] {
    const { cursor } = this;
    this.each(['stray'], () => undefined);
    const lines = this.each(['source_filename', 'module', 'comdat', 'deplibs'], ({ kind, start }) => {
      cursor.take();
      cursor.expect(kind === 'module' ? 'asm' : '=');
      if (kind === 'comdat') cursor.expect('comdat');
      if (kind === 'source_filename' || kind === 'module') cursor.expectKind('string', 'a string');
      else cursor.skip();
      return kind === 'module' || kind === 'comdat' ? [cursor.textFrom(start)] : [];
    });
    return lines.flat();
  }

  private readGroups(): { number: string; effects: Effects; text: string }[] {
    const { cursor } = this;
    return this.each(['attributes'], ({ start }) => {
      cursor.take();
      const number = cursor.expectKind('hash', 'a group such as #0').text;
      cursor.expect('=');
      return { number, effects: readGroup(cursor), text: cursor.textFrom(start) };
    });
  }

  private readTypes(types: TypeReader): { structs: StructType[]; lines: string[] } {
    const structs: StructType[] = [];
    const lines: string[] = [];
    this.attempt(this.entries('type'), ({ first }) => {
      const type = types.named(first);
      const name = `%${quoteName(first.text)}`;
      if (type.kind === 'struct' && type.name === first.text) structs.push(type);
      else lines.push(`${name} = type ${typeText(type) === name ? 'opaque' : typeText(type)}`);
    });
    return { structs, lines };
  }

  private readBodies(context: Context, headers: readonly Header[], outdated: ReadonlyMap<string, string>) {
    const functions: Func[] = [];
    const carried: CarriedFunction[] = [];
    this.attempt(headers, (header) => {
      try {
        if (this.outline.addressed.has(header.name.text))
          throw new Unmodelled('has a block whose address is taken');
        this.cursor.seek(header.end);
        functions.push(readFunction(context, header));
      } catch (error) {
        if (!(error instanceof Unmodelled)) throw error;
        carried.push(carryFunction(context, header, error.message, outdated));
      }
      this.finish(header.entry);
    });
    return { functions, carried };
  }

  private readEntries(): Module | undefined {
    const { cursor } = this;
    const target = this.readTarget();
    const preamble = this.readPreamble();
    const groups = this.readGroups();
    const dangling = new Map<string, Span>();
    const metadata = new MetadataTable(cursor, dangling);
    this.each(['metadata'], () => metadata.readDefinition());
    metadata.findBroken();
    const typeEntries = byName(this.entries('type'), ({ first }) => first, '%');
    const types = new TypeReader(cursor, typeEntries, fieldNamer(metadata, target.layout));
    const named = this.readTypes(types);
    if (this.errors.size > 0) return undefined;

    const symbols = new Map<string, Effects>(this.entries('global').map(({ first }) => [first.text, 'any']));
    const context: Context = {
      cursor,
      types,
      metadata,
      groups: new Map(groups.map(({ number, effects }) => [number, effects])),
      comdats: new Set(this.entries('comdat').map(({ first }) => first.text)),
      symbols,
      dangling,
      mentioned: new Set(metadata.globals),
    };
    const declarations = this.each(['declare'], (entry) => readHeader(context, entry));
    const definitions = this.attempt(this.entries('define'), (entry) => {
      cursor.seek(entry.start);
      return readHeader(context, entry);
    });
    const headers = [...declarations, ...definitions];
    const names = [...this.entries('global').map(({ first }) => first), ...headers.map(({ name }) => name)];
    byName(
      names.sort((a, b) => a.start - b.start),
      (name) => name,
      '@',
    );
    for (const { name, effects } of headers) symbols.set(name.text, effects);
    // A header can name a function, such as its personality, that is declared further on.
    for (const name of symbols.keys()) dangling.delete(`@${quoteName(name)}`);

    const globals = this.each(['global'], (entry) => readGlobalEntry(context, entry));
    const outdated = outdatedIntrinsics(declarations);
    const { functions, carried } = this.readBodies(context, definitions, outdated);
    const declared = declarationsToPrint(declarations, outdated, context.mentioned, (name) =>
      symbols.has(name),
    );
    const survivors = metadata.survivors();
    for (const { warning } of [...globals, ...carried]) if (warning) this.diagnostics.push(warning);
    this.diagnostics.push(...fragmentNote(dangling));
    return {
      ...target,
      structs: named.structs,
      globals: new Map(globals.flatMap(({ variable }) => (variable ? [[variable.name, variable]] : []))),
      functions,
      unmodelled: carried.map(({ record }) => record),
      metadata: survivors.tuples,
      verbatim: {
        before: [...named.lines, ...preamble, ...globals.map(({ text }) => text)],
        after: [
          ...declared.values(),
          ...carried.map(({ text }) => text),
          ...groups.map(({ text }) => text),
          ...survivors.lines,
        ],
      },
      declared: new Set([
        ...this.entries('global').map(({ first }) => first.text),
        ...carried.map(({ record }) => record.name),
        ...declared.keys(),
      ]),
    };
  }
}

export const readModule = (source: string): Reading => new ModuleReader(source).read();
