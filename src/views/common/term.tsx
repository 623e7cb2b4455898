import type { ReactElement, ReactNode } from 'react';
import { findTerms, GLOSSARY, type TermName } from './glossary';
import { Hint } from './hint';

/** A word of jargon that explains itself. */
export function Term({
  name,
  children,
}: {
  readonly name: TermName;
  readonly children: ReactNode;
}): ReactElement {
  const { title, meaning } = GLOSSARY[name];
  const content = (
    <>
      <strong>{title}</strong>
      {meaning}
    </>
  );
  return (
    <Hint content={content}>
      <span className="term" tabIndex={0}>
        {children}
      </span>
    </Hint>
  );
}

/** A sentence whose jargon explains itself. */
export function Glossed({ children }: { readonly children: string }): ReactNode {
  return findTerms(children).map(({ text, term }) =>
    term ? (
      <Term key={term} name={term}>
        {text}
      </Term>
    ) : (
      text
    ),
  );
}
