/** Checked C to IR, with every variable in a stack slot. `canonicalize` makes SSA values of them. */
import { jump } from '../../../ir/builder';
import { type Func, type Module, moduleOf } from '../../../ir/module';
import { VOID } from '../../../ir/types';
import { type Value, local, poison } from '../../../ir/values';
import type { Program } from '../check';
import type { Callee, Definition, TypedOf } from '../checked';
import { type CType, LAYOUT, irType, unqualified } from '../types';
import { calleeOf, inlinableDefinition, intrinsicCall, plainCall } from './calls';
import { Emitter } from './emitter';
import { ExpressionLowering } from './expressions';
import { lowerGlobals, scalarConstant } from './globals';
import { Memory, type Place } from './memory';
import { Metadata } from './metadata';
import { StatementLowering } from './statements';

/** Calls inside inlined calls multiply, so past either of these a call stays a call. */
const DEEPEST_INLINING = 6;
const MOST_INLINED = 100_000;

/** What the functions of a module share. */
interface Shared {
  readonly metadata: Metadata;
  readonly operations: ReadonlyMap<string, string>;
  inlinedSize: number;
}

class FunctionLowering {
  private readonly emitter = new Emitter();
  private readonly memory: Memory;
  private depth = 0;

  constructor(private readonly shared: Shared) {
    this.memory = new Memory(this.emitter, shared.metadata);
  }

  lower({ name, type }: Callee, definition: Definition): Func {
    const { emitter, memory } = this;
    const { span } = definition;
    const parameters = definition.parameters.map((variable) => ({
      id: emitter.names.fresh(variable.name),
      type: irType(variable.type),
      attributes: variable.type.kind === 'pointer' && variable.type.restrict ? ['noalias'] : [],
      variable: variable.name,
    }));
    emitter.begin(emitter.names.fresh('entry'));
    const result = this.resultSlot(type.result, definition);
    if (result && name === 'main' && type.result.kind === 'integer')
      memory.store(result, scalarConstant(type.result, 0));
    this.activate(definition, result, 'return', (place, index) =>
      memory.store(place, local(parameters[index])),
    );
    const operands = result ? [memory.load(result)] : [];
    emitter.end({
      ...jump(emitter.names.fresh('ret'), ''),
      opcode: 'ret',
      operands,
      targets: [],
      span: { start: span.end - 1, end: span.end },
    });
    return emitter.finish({ name, result: irType(type.result), parameters, span });
  }

  private resultSlot(type: CType, { span }: { readonly span: Place['span'] }): Place | undefined {
    return type.kind === 'void' ? undefined : this.memory.slot('.result', unqualified(type), span);
  }

  /** Lowers a body with variables of its own. `pass` gives each parameter its value. */
  private activate(
    { parameters, body }: Definition,
    result: Place | undefined,
    endName: string,
    pass: (parameter: Place, index: number) => void,
  ): void {
    const { emitter, memory } = this;
    const expressions: ExpressionLowering = new ExpressionLowering(emitter, memory, (call) =>
      this.call(call, expressions),
    );
    parameters.forEach((variable, index) => pass(expressions.placeOf(variable), index));
    new StatementLowering(emitter, memory, this.shared.metadata, expressions, result).body(body, endName);
  }

  private call(call: TypedOf<'call' | 'intrinsic'>, caller: ExpressionLowering): Value | Place {
    const { emitter, shared } = this;
    const { type, span } = call;
    const values = (): Value[] => call.operands.map((operand) => caller.value(operand));
    if (call.kind === 'intrinsic') return emitter.emit(call.name, span, intrinsicCall(call.name, values()));
    const name = calleeOf(call)?.name;
    const mayInline =
      name !== undefined &&
      !shared.operations.has(name) &&
      this.depth < DEEPEST_INLINING &&
      shared.inlinedSize < MOST_INLINED;
    const definition = mayInline ? inlinableDefinition(call) : undefined;
    if (definition) return this.inline(call, definition, caller);
    const operands = name === undefined ? [...values(), caller.value(call.callee)] : values();
    const value = emitter.emit(name ?? 'call', span, plainCall(call, operands, shared.operations));
    const result = type.kind === 'struct' ? this.resultSlot(type, call) : undefined;
    if (result) this.memory.store(result, value);
    return result ?? value;
  }

  private inline(call: TypedOf<'call'>, definition: Definition, caller: ExpressionLowering): Value | Place {
    const operands = call.operands.map((operand) =>
      operand.type.kind === 'struct' ? caller.place(operand) : caller.value(operand),
    );
    const result = this.resultSlot(call.type, call);
    this.shared.inlinedSize += definition.size;
    this.depth++;
    this.activate(definition, result, `${calleeOf(call)?.name}.exit`, (place, index) => {
      const operand = operands[index];
      if ('address' in operand) this.memory.copy(place, operand);
      else this.memory.store(place, operand);
    });
    this.depth--;
    return result ?? poison(VOID);
  }
}

export function lower(
  { functions, globals, structs }: Program,
  operations: ReadonlyMap<string, string>,
): Module {
  const shared = { metadata: new Metadata(), operations, inlinedSize: 0 };
  const lowered = functions.flatMap((callee) =>
    callee.definition ? new FunctionLowering(shared).lower(callee, callee.definition) : [],
  );
  return {
    ...moduleOf(lowered, LAYOUT),
    structs,
    globals: lowerGlobals(globals),
    metadata: shared.metadata.tuples,
  };
}
