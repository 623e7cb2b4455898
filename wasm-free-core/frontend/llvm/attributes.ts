import type { Effects } from '../../ir/instructions';
import { type Type, typeText } from '../../ir/types';
import { type Context, noteDangling } from './context';
import type { Cursor } from './cursor';

const wordSet = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

const WITH_TYPE = wordSet('byval byref sret inalloca preallocated elementtype');
const OF_VALUES = wordSet(`
  align alignstack allocalign allocptr captures dead_on_return dead_on_unwind dereferenceable dereferenceable_or_null
  immarg initializes inreg nest noalias nocapture noext nofpclass nofree nonnull noundef range readnone readonly
  returned signext swiftasync swifterror swiftself writable writeonly zeroext`);
const OF_FUNCTIONS = wordSet(`
  alignstack allockind allocsize alwaysinline argmemonly builtin cold convergent coro_elide_safe
  coro_only_destroy_when_complete disable_sanitizer_instrumentation fn_ret_thunk_extern hot hybrid_patchable
  inaccessiblemem_or_argmemonly inaccessiblememonly inlinehint jumptable memory minsize mustprogress naked nobuiltin
  nocallback nocf_check nocreateundeforpoison nodivergencesource noduplicate nofree noimplicitfloat noinline nomerge
  nonlazybind noprofile norecurse noredzone noreturn nosanitize_bounds nosanitize_coverage nosync nounwind
  null_pointer_is_valid optdebug optforfuzzing optnone optsize presplitcoroutine readnone readonly returns_twice
  safestack sanitize_address sanitize_hwaddress sanitize_memory sanitize_memtag sanitize_numerical_stability
  sanitize_realtime sanitize_thread sanitize_type shadowcallstack skipprofile speculatable
  speculative_load_hardening ssp sspreq sspstrong strictfp uwtable vscale_range willreturn writeonly`);
const OF_SYMBOLS = wordSet(`
  private internal available_externally linkonce weak common appending extern_weak linkonce_odr weak_odr external
  dso_local dso_preemptable default hidden protected dllimport dllexport thread_local unnamed_addr local_unnamed_addr
  externally_initialized addrspace`);
const CALLING_CONVENTION = /^(\w*cc\d*|(amdgpu|spir|ptx|aarch64|riscv|intel|hhvm|cheriot)_\w+)$/;

/** One attribute with its arguments, as written. */
function takeAttribute(cursor: Cursor): string {
  const { start, kind, text } = cursor.take();
  if (kind === 'string') {
    if (cursor.accept('=')) cursor.expectKind('string', 'a string');
  } else if (cursor.is('(')) cursor.skip();
  else if (text === 'align') readAlignment(cursor);
  else if (text === 'cc' || cursor.accept('=')) cursor.count('a number');
  return cursor.textFrom(start);
}

export function readAlignment(cursor: Cursor): number {
  const bytes = Number(cursor.token.text);
  if (!Number.isInteger(Math.log2(bytes)) || bytes > 2 ** 32)
    throw cursor.expected('an alignment that is a power of two');
  return cursor.count('an alignment');
}

/** The attributes of a parameter or an argument, each as LLVM 22 writes it. */
export function readValueAttributes({ cursor, types }: Context, type: Type): string[] {
  const attributes: string[] = [];
  for (;;) {
    const { kind, text } = cursor.token;
    if (kind === 'word' && WITH_TYPE.has(text)) {
      cursor.take();
      // Before LLVM 12 the type was left to the typed pointer.
      const implied = cursor.is('(') ? undefined : types.pointeeOf(type);
      if (!implied) cursor.expect('(');
      attributes.push(`${text}(${typeText(implied ?? types.readSized())})`);
      if (!implied) cursor.expect(')');
    } else if (cursor.accept('nocapture')) attributes.push('captures(none)');
    else if (kind === 'string' || (kind === 'word' && OF_VALUES.has(text)))
      attributes.push(takeAttribute(cursor));
    else return attributes;
  }
}

/** What stands before the type of a function, a call or a global: linkage, calling convention and the like. */
export function readPrefix(cursor: Cursor): string[] {
  const belongs = (word: string): boolean =>
    OF_SYMBOLS.has(word) || OF_VALUES.has(word) || CALLING_CONVENTION.test(word);
  const parts: string[] = [];
  while (cursor.isKind('string') || (cursor.isKind('word') && belongs(cursor.token.text)))
    parts.push(takeAttribute(cursor));
  return parts;
}

/** Each of two promises holds, so the stricter one wins. */
export function stricter(a: Effects, b: Effects): Effects {
  if (a === 'none' || b === 'none') return 'none';
  return a === 'reads' || b === 'reads' ? 'reads' : 'any';
}

function effectsAllowedBy(attribute: string): Effects {
  if (attribute === 'readnone') return 'none';
  if (attribute === 'readonly') return 'reads';
  if (!/^memory\b/.test(attribute) || attribute.includes('write')) return 'any';
  return attribute.includes('read') ? 'reads' : 'none';
}

/** Reads `{ … }`. Its attributes go unchecked, so that those of a later LLVM pass through. */
export function readGroup(cursor: Cursor): Effects {
  let effects: Effects = 'any';
  cursor.expect('{');
  while (!cursor.accept('}')) {
    if (!cursor.isKind('word') && !cursor.isKind('string')) throw cursor.expected("an attribute or '}'");
    const isAlignment = cursor.is('align') && cursor.peek().text === '=';
    if (isAlignment) for (let part = 0; part < 3; part++) cursor.take();
    else effects = stricter(effects, effectsAllowedBy(takeAttribute(cursor)));
  }
  return effects;
}

/** The attributes after the arguments of a call or the parameters of a function. Undefined groups are left out. */
export function readFunctionAttributes(context: Context): { parts: string[]; effects: Effects } {
  const { cursor, groups } = context;
  const parts: string[] = [];
  let effects: Effects = 'any';
  for (;;) {
    const { token } = cursor;
    if (token.kind === 'hash' && !token.text.startsWith('dbg_')) {
      const group = groups.get(cursor.take().text);
      if (group) parts.push(`#${token.text}`);
      else noteDangling(context, `#${token.text}`, token);
      effects = stricter(effects, group ?? 'any');
    } else if (token.kind === 'string' || (token.kind === 'word' && OF_FUNCTIONS.has(token.text))) {
      parts.push(takeAttribute(cursor));
      effects = stricter(effects, effectsAllowedBy(parts[parts.length - 1]));
    } else return { parts, effects };
  }
}
