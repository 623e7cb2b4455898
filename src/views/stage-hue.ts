const HUES = 8;

/** The `data-hue` attribute that gives an element the colours of a stage. */
export const stageHue = (stage: number | undefined): string =>
  stage === undefined ? 'none' : String(stage % HUES);
