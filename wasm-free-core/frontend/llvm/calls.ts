import { InputError } from '../../diagnostics';
import type { Call, Effects } from '../../ir/instructions';
import { POINTER, type Type, sameType, typeText } from '../../ir/types';
import type { Value } from '../../ir/values';
import { readFunctionAttributes, readPrefix, readValueAttributes, stricter } from './attributes';
import { type BodyContext, Unmodelled } from './context';
import { readDebugArguments } from './debug-info';
import { intrinsicEffects, intrinsicProblem } from './known-intrinsics';
import { METADATA, type Signature, signatureText } from './types';
import { upgradeIntrinsic } from './upgrade-intrinsics';
import { readValue } from './values';

const ASSEMBLY_KEYWORDS = ['sideeffect', 'alignstack', 'inteldialect', 'unwind'];

function readCallee(context: BodyContext): Value {
  const { cursor } = context;
  const { start } = cursor.token;
  if (!cursor.accept('asm')) return readValue(context, POINTER);
  while (ASSEMBLY_KEYWORDS.some((keyword) => cursor.is(keyword))) cursor.take();
  cursor.expectKind('string', 'the assembly text');
  cursor.expect(',');
  cursor.expectKind('string', 'the constraints');
  return { kind: 'verbatim', type: POINTER, text: cursor.textFrom(start) };
}

/** The value is absent for metadata that is dropped. */
function readArgument(context: BodyContext): { type: Type; attributes: string[]; value?: Value } {
  const { cursor, types, metadata } = context;
  if (cursor.accept('metadata')) {
    if (!cursor.isKind('metadata') && !cursor.is('!')) throw new Unmodelled('passes a value as metadata');
    const text = metadata.readUse();
    return {
      type: METADATA,
      attributes: [],
      value: text ? { kind: 'verbatim', type: METADATA, text } : undefined,
    };
  }
  const type = types.readSized();
  return { type, attributes: readValueAttributes(context, type), value: readValue(context, type) };
}

/** Inline assembly must say what its memory operands point at, which a typed pointer used to tell. */
function addElementTypes(
  context: BodyContext,
  assembly: string,
  list: ReturnType<typeof readArgument>[],
): void {
  const constraints = assembly.slice(assembly.lastIndexOf('"', assembly.length - 2) + 1, -1).split(',');
  const passed = constraints.filter((each) => each.includes('*') || !/^[=~!]/.test(each));
  for (const [index, { type, attributes }] of list.entries()) {
    const pointee = passed[index]?.includes('*') ? context.types.pointeeOf(type) : undefined;
    if (pointee && !attributes.some((each) => each.startsWith('elementtype')))
      attributes.push(`elementtype(${typeText(pointee)})`);
  }
}

function fits({ parameters, variadic }: Signature, types: readonly Type[]): boolean {
  if (!parameters) return true;
  const isCountRight = variadic ? types.length >= parameters.length : types.length === parameters.length;
  return isCountRight && parameters.every((type, index) => sameType(type, types[index]));
}

function calleeEffects({ symbols }: BodyContext, target: Value): Effects {
  return target.kind === 'global' ? (symbols.get(target.name) ?? 'any') : 'any';
}

/** Reads what follows `call` and its flags. Returns nothing for a hint that is dropped. */
export function readCall(context: BodyContext, flags: readonly string[]): Call | undefined {
  const { cursor, types } = context;
  const prefix = readPrefix(cursor).join(' ');
  const signature = types.readSignature();
  const { start } = cursor.token;
  if (cursor.isKind('global') && cursor.token.text.startsWith('llvm.dbg.')) {
    cursor.take();
    readDebugArguments(context);
    readFunctionAttributes(context);
    return undefined;
  }
  const target = readCallee(context);
  cursor.expect('(');
  const list = cursor.list(')', () => readArgument(context));
  if (
    !fits(
      signature,
      list.map(({ type }) => type),
    )
  )
    throw new InputError(
      'type-mismatch',
      `These arguments do not fit ${signatureText(signature)}.`,
      cursor.spanFrom(start),
    );
  const callee = target.kind === 'global' ? target.name : undefined;
  const assembly = target.kind === 'verbatim' ? target.text : undefined;
  if (assembly) addElementTypes(context, assembly, list);
  const { parts, effects } = readFunctionAttributes(context);
  if (cursor.is('[')) {
    if (callee !== 'llvm.assume') throw new Unmodelled('has a call with an operand bundle');
    cursor.skip();
  }
  const values = list.flatMap(({ value }) => value ?? []);
  if (values.length < list.length) {
    if (signature.result.kind === 'void') return undefined;
    throw new Unmodelled('has a call that depends on metadata which is missing');
  }

  const call = upgradeIntrinsic({
    id: '',
    opcode: 'call',
    type: signature.result,
    operands: callee === undefined ? [...values, target] : values,
    flags,
    callee,
    effects: assembly?.startsWith('asm sideeffect')
      ? 'any'
      : stricter(effects, calleeEffects(context, target)),
    spelling: {
      prefix: prefix || undefined,
      signature: signature.variadic ? signatureText(signature) : undefined,
      argumentAttributes: list.map(({ attributes }) => attributes.join(' ')),
      suffix: parts.join(' ') || undefined,
    },
  });
  if (!call) return undefined;
  const problem = intrinsicProblem(call);
  if (problem) throw new InputError('type-mismatch', problem, cursor.spanFrom(start));
  return { ...call, effects: stricter(call.effects, intrinsicEffects(call)) };
}
