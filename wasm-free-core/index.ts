// The engine's public API. Nothing outside this folder imports any other file of it.
export type { Diagnostic, LocatedDiagnostic, Position, Remark, Span } from './diagnostics';
export { InputError, positionsIn } from './diagnostics';
export * from './document/document';
export type { Verification } from './execute/verdicts';
export * from './expand/exit-route';
export * from './expand/route';
export type * from './expand/steps';
export { LIMITS } from './limits';
export type * from './results';
export * from './schedule/problem';
export { firstCycleOf, hasPins } from './schedule/pins/pins';
export type * from './schedule/solution';
export { demandsOn } from './schedule/bounds/usage';
export type * from './target/machine';
export { decodeLink, encodeLink } from './document/link';
export { type Restored, restoreDocument, serializeDocument } from './document/restore';
export { savedSchedulesOf } from './document/saved-schedules';
export { detectLanguage } from './frontend/detect';
export { cleanSource, isLink } from './pasted-text';
export type { ListingFacts } from './frontend/listing/syntax';
export { DEFAULT_TARGET, TARGET_IDS, isTargetId } from './target/ids';
export { TARGETS, type BuiltInTarget, suggestTarget } from './target/built-in';
export { analyze, compile, draft, type Draft } from './pipeline';
export { formatDiagnostics } from './report/diagnostics-text';
export { toDot } from './report/dot';
export { type Report, toReport } from './report/report';
export { reportJson, writeReportJson } from './report/report-json';
export { speculationText } from './report/speculation-text';
export { toSummary } from './report/summary';
export { toLatex } from './report/table-latex';
export * from './report/table-lines';
export { type Cell, type Column, type Reservations, reservations } from './report/table-reservations';
export { toTableSvg } from './report/table-svg';
export { parseJson, propertiesOf } from './target/json-file';
export { targetFile } from './target/resolve-target';
export { readMachine } from './target/read-machine';
export { counted, cyclesEach, listed, shortened } from './wording';
export { IR_PASSES } from './transform/ir-passes';
export type { PassTrace } from './transform/traces';
export type * from './transform/forward-op-tree/trace';
export type * from './transform/vectorize/trace';
export type * from './transform/hardware-loops/trace';
export type * from './transform/tail-predication/trace';
export type * from './expand/tail-form';
export { DEFAULT_EFFORT, prove } from './schedule/exact';
export type * from './schedule/exact/proof';
export type * from './schedule/trace/order-trace';
export type * from './schedule/trace/placement-trace';
export { replayTurns, settlingOf } from './schedule/trace/placement-trace';
export { modulo } from './schedule/table/reservation-table';
export type { SchedulerName } from './schedule/scheduler';
export { type Explanation, explainIi } from './explain';
export type { Gap } from './explain/gap';
export { type Limit, boundSentence, lowerBound, recMiiFormula, resMiiFormula } from './explain/limits';
export { type Phrase, plainText, unitLabel } from './explain/phrase';
export { waitWordings } from './explain/waits';
export { copyOf, withValue } from './target/edit-machine';
export { type InputChange, type WhatIf, type WhatIfs, applyChange } from './what-if/what-if';
export * from './expand/run-plan';
export { type LoopState, passesOfRun, predicateName } from './expand/kernel-only/counters';
export type { KernelOnlyRecord, RotatingValue } from './expand/kernel-only/record';
export type * from './simulate/records';
export type { InOrderBlock, InOrderTrace, TurningValue } from './expand/classic/trace';
export { iiBeforeRegisters, registersVerdict, whyNotRetried } from './explain/registers';
export {
  type FilePressure,
  type LoopRegisters,
  type RegisterAttempt,
  pressureOf,
} from './registers/pressure';
export type * from './expand/comparison';
export { assemblyFile } from './assembly/file';
export type { Assembly, AssemblyCycle, AssemblyLine } from './assembly/record';
export * from './textbook/record';
export * from './by-hand';
export * from './exercise';
export { editGraph, type EdgeName, type GraphEdit } from './frontend/graph/edit';
export {
  closesCycle,
  outlineGraph,
  type GraphOutline,
  type OutlineEdge,
  type OutlineNode,
  type Settings,
} from './frontend/graph/edit-outline';
export type { Violation } from './schedule/check';
