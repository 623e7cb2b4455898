/** `::before` and `::after` cannot be measured, so elements with their styles take their places. */

const PSEUDO = /:(before|after)\b/;

interface Styling {
  readonly selector: string;
  readonly properties: readonly string[];
}

/** A nested rule styles a pseudo-element if any rule around it names one. */
function stylingsIn(rules: CSSRuleList, around = ''): Styling[] {
  return [...rules].flatMap((rule) => {
    const selector = rule instanceof CSSStyleRule ? `${around} ${rule.selectorText}` : around;
    const style = 'style' in rule ? (rule.style as CSSStyleDeclaration) : [];
    const nested = 'cssRules' in rule ? stylingsIn(rule.cssRules as CSSRuleList, selector) : [];
    return [{ selector, properties: [...style] }, ...nested];
  });
}

/** All the others are inherited or initial. To copy those too would take seconds in a view of a thousand lines. */
function propertiesOfPseudoElements(): string[] {
  const stylings = [...document.styleSheets].flatMap(({ cssRules }) => stylingsIn(cssRules));
  const set = stylings.flatMap(({ selector, properties }) => (PSEUDO.test(selector) ? properties : []));
  return [...new Set(set)].filter((name) => !name.startsWith('--'));
}

export function replacePseudoElements(root: HTMLElement): void {
  const properties = propertiesOfPseudoElements();
  const standIns = new Map<string, HTMLElement>();
  const standInFor = (style: CSSStyleDeclaration): Node => {
    const css = `all:unset;${properties.map((name) => `${name}:${style.getPropertyValue(name)};`).join('')}`;
    let standIn = standIns.get(css);
    if (!standIn) {
      standIns.set(css, (standIn = document.createElement('export-pseudo')));
      standIn.style.cssText = css;
      standIn.textContent = /^"([^"]*)"/.exec(style.content)?.[1] ?? '';
    }
    return standIn.cloneNode(true);
  };
  const found = [...root.querySelectorAll('*')].flatMap((host) =>
    (host instanceof HTMLElement ? ['before', 'after'] : []).flatMap((place) => {
      const style = getComputedStyle(host, `::${place}`);
      return style.content.startsWith('"') ? { host, place, standIn: standInFor(style) } : [];
    }),
  );
  for (const { host, place, standIn } of found) {
    host.setAttribute('data-pseudo-replaced', '');
    host[place === 'before' ? 'prepend' : 'append'](standIn);
  }
}
