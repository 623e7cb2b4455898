/** A machine's `assembly` section after checking. The schema describes each field. */
import type { ADDRESS_MODES } from './assembly-schema';
import type { OperationPattern } from './machine';

export type AddressMode = (typeof ADDRESS_MODES)[number];

/** `{a.lo}` has the name `a` and the modifiers `lo`. */
export interface Placeholder {
  readonly name: string;
  readonly modifiers: readonly string[];
}

export interface TemplateLine {
  /** Cycles after its operation issues. */
  readonly delay: number;
  readonly parts: readonly (string | Placeholder)[];
}

export type ImmediateTest =
  'any' | 'pow2' | 'mask' | { readonly min: number; readonly max: number; readonly multiple: number };

export interface Template {
  readonly pattern: OperationPattern;
  readonly lines: readonly TemplateLine[];
  readonly constants: readonly { readonly of: Placeholder; readonly tests: readonly ImmediateTest[] }[];
  readonly classes?: readonly string[];
  readonly modes?: readonly AddressMode[];
  readonly guarded?: boolean;
  readonly speculative?: boolean;
  readonly lanes?: number;
  readonly full?: boolean;
  readonly memoryBits?: number;
  readonly jumpsIf?: boolean;
  readonly overwrites?: string;
  readonly scratch: ReadonlyMap<string, { readonly file: string; readonly width: number }>;
}

export interface FileSpelling {
  readonly names?: readonly string[];
  readonly single?: string;
  readonly pair?: string;
  readonly quad?: string;
  readonly copy?: readonly TemplateLine[];
  readonly copyPair?: readonly TemplateLine[];
}

export interface Packets {
  readonly size: number;
  readonly empty: string;
  readonly newSuffix: string;
  readonly loopEnd: string;
  readonly jumpEndsLoop: boolean;
}

export interface MaskRegister {
  readonly save: string;
  readonly restore: string;
  readonly writers: readonly string[];
}

export interface AssemblySyntax {
  readonly mask?: MaskRegister;
  readonly comment: string;
  readonly directives: readonly string[];
  readonly packets?: Packets;
  readonly files: ReadonlyMap<string, FileSpelling>;
  readonly addresses: ReadonlyMap<string, TemplateLine>;
  readonly conditions: ReadonlyMap<string, string>;
  readonly extend: ReadonlyMap<string, readonly TemplateLine[]>;
  readonly loopEnd: readonly TemplateLine[];
  readonly jump: readonly TemplateLine[];
  readonly templates: readonly Template[];
}
