/** Reading and writing without Node's streams, which take longer to load than most inputs take to read. */
import { closeSync, fstatSync, openSync, readSync, writeSync } from 'node:fs';

const CHUNK_BYTES = 1 << 18;
const MAX_BYTES_PER_UNIT = 3;

export function* chunksOf(file: string): Generator<Uint8Array> {
  const descriptor = openSync(file, 'r');
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const size = readSync(descriptor, chunk);
      if (size === 0) return;
      yield chunk.subarray(0, size);
    }
  } finally {
    closeSync(descriptor);
  }
}

function failToWrite({ code, message }: NodeJS.ErrnoException): void {
  // A reader that has seen enough, such as `head`, is no failure.
  if (code === 'EPIPE') return;
  process.stderr.write(`loopstage: error: cannot write the output: ${message}\n`);
  process.exit(1);
}

/** Writes at once to a file or a pipe. A terminal, or a pipe that would block, gets the stream from then on. */
export function writerTo(descriptor: number, open: () => NodeJS.WriteStream): (text: string) => void {
  let stream: NodeJS.WriteStream | undefined;
  let room = Buffer.alloc(0);
  return (text) => {
    if (text === '') return;
    // Room for the worst case costs nothing until it is written, and spares a pass to measure the text.
    const most = MAX_BYTES_PER_UNIT * text.length;
    // The stream may still hold the last one.
    if (stream || room.length < most) room = Buffer.allocUnsafeSlow(most);
    let rest = room.subarray(0, room.write(text));
    try {
      if (!stream && !fstatSync(descriptor).isCharacterDevice())
        while (rest.length > 0) rest = rest.subarray(writeSync(descriptor, rest));
    } catch (error) {
      const failure = error as NodeJS.ErrnoException;
      if (failure.code !== 'EAGAIN') return failToWrite(failure);
    }
    if (rest.length > 0) (stream ??= open().on('error', failToWrite)).write(rest);
  };
}
