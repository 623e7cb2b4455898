/** `1 cycle`, `1,200 cycles`. */
export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;

/** `1.5 cycles`, for `cycles` shared among `elements`. */
export const cyclesEach = (cycles: number, elements: number): string =>
  counted(Number((cycles / elements).toFixed(2)), 'cycle');
