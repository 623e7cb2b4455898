// The engine's public API. Nothing outside this folder imports any other file of it.
export type { Diagnostic, LocatedDiagnostic, Position, Remark, Span } from './diagnostics';
export { positionsIn } from './diagnostics';
export * from './document/document';
export type { Verification } from './execute/verdicts';
export * from './expand/route';
export type * from './expand/steps';
export { LIMITS } from './limits';
export type * from './results';
export * from './schedule/problem';
export type * from './schedule/solution';
export type * from './target/machine';
export { decodeLink, encodeLink } from './document/link';
export { type Restored, restoreDocument, serializeDocument } from './document/restore';
export { savedSchedulesOf } from './document/saved-schedules';
export { cleanSource, detectLanguage } from './frontend/detect';
export { DEFAULT_TARGET, TARGETS, type BuiltInTarget } from './target/built-in';
export { analyze, compile } from './pipeline';
