// Calls to anything but a function of the module.
import type { Call } from '../ir/instructions';
import { intrinsicOf } from '../ir/intrinsics';
import { bitsOf } from '../ir/layout';
import { laneType } from '../ir/types';
import { valueKey } from '../ir/values';
import { memoryIntrinsic } from './accesses';
import { type Datum, Halt, type Operation, datumText, isList, truth } from './data';
import { integerBinary } from './integers';
import { pureIntrinsic } from './intrinsics';
import { lanewise, strict } from './operations';
import type { Runtime } from './runtime';

function implicitCounter(runtime: Runtime, name: string, call: Call): Operation | undefined {
  const keep = (count: Datum): Datum => {
    runtime.counter = count;
    return count === null ? null : truth(count !== 0);
  };
  if (name === 'set.loop.iterations' || name === 'test.set.loop.iterations') return keep;
  if (name !== 'loop.decrement') return undefined;
  const subtract = strict(2, integerBinary('sub', bitsOf(runtime.layout, call.operands[0].type)));
  return (step) => keep(subtract(runtime.counter, step));
}

/** Vector and scalar forms of an intrinsic share a name. */
export function calleeName(call: Call): string {
  const target = call.operands[call.operands.length - 1];
  return intrinsicOf(call) ?? call.callee ?? (target.kind === 'verbatim' ? valueKey(target) : 'a pointer');
}

const holdsPoison = (datum: Datum): boolean => datum === null || (isList(datum) && datum.some(holdsPoison));

function unknown(runtime: Runtime, call: Call): Operation {
  const callee = calleeName(call);
  if (call.effects === 'any')
    return (...operands) => {
      const position = runtime.calls.push({ callee, instruction: call.id, operands });
      return runtime.world.answer(`${callee}() at call ${position}`, call, call.type);
    };
  // Intrinsics with plain names, such as `sin`, work on each lane by itself.
  const byLane = intrinsicOf(call)?.includes('.') === false;
  const type = byLane ? laneType(call.type) : call.type;
  const answer: Operation = (...operands) =>
    holdsPoison(operands)
      ? null
      : runtime.world.answer(`${callee}(${operands.map(datumText).join(', ')})`, call, type);
  return byLane ? lanewise(call.type, answer) : answer;
}

function assume(condition: Datum): Datum {
  if (condition === 0 || condition === null) throw new Halt('uses-poison', 'breaks an assumption');
  return null;
}

export function externalCall(runtime: Runtime, call: Call): Operation {
  const name = intrinsicOf(call);
  if (name === undefined) return unknown(runtime, call);
  if (name === 'assume') return assume;
  return (
    pureIntrinsic(name, call) ??
    memoryIntrinsic(runtime, name, call) ??
    implicitCounter(runtime, name, call) ??
    unknown(runtime, call)
  );
}
