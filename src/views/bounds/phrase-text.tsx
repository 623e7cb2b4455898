import type { ReactElement } from 'react';
import type { Phrase } from '../../../wasm-free-core';
import { Glossed } from '../common/term';
import { OperationChip } from '../pass/operation-chips';
import type { LoopViewProps } from '../view-props';

/** A sentence of the engine's, whose operations join the selection. */
export function PhraseText({ phrase, ...view }: LoopViewProps & { readonly phrase: Phrase }): ReactElement {
  return (
    <>
      {phrase.map((part, index) =>
        typeof part === 'string' ? (
          <Glossed key={index}>{part}</Glossed>
        ) : (
          <OperationChip key={index} {...view} op={part.op} />
        ),
      )}
    </>
  );
}
