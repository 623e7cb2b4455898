/** A kernel as instructions, cycle by cycle. It is plain data, for the page and the command. */
export interface AssemblyLine {
  readonly text: string;
  /** An index into the problem's operations. Absent for a copy that stands for a phi, and for the loop's end. */
  readonly op?: number;
  /** Why it is there, if it is no operation's own instruction. */
  readonly role?: 'copy' | 'loop-end';
}

export interface AssemblyCycle {
  /** Which copy of the kernel it belongs to, and its row there. */
  readonly copy: number;
  readonly row: number;
  readonly lines: readonly AssemblyLine[];
}

export interface Assembly {
  /** `real` is what an assembler takes. A `listing` has allocated registers, but no machine's mnemonics. */
  readonly kind: 'real' | 'listing';
  /** Why a machine that has templates gets only a listing, or why the listing would not fit its registers. */
  readonly remark?: string;
  readonly unroll: number;
  /** `ii * unroll` of them, or none if that is past the limit. */
  readonly cycles: readonly AssemblyCycle[];
  /** Whether each cycle is one packet. */
  readonly packets: boolean;
  /** How many cycles have gone from its start to its end, so that the last packet holds no jump. */
  readonly turned: number;
  /** The registers that the loop only reads. */
  readonly invariants: readonly { readonly register: string; readonly holds: string }[];
  readonly registers: readonly { readonly file: string; readonly used: number }[];
  readonly comment: string;
  /** All of it as text. */
  readonly kernel: string;
}

/** Why a loop cannot be written in a machine's own instructions. The message is a clause. */
export class NoAssembly extends Error {}
