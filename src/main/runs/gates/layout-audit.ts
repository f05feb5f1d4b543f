// Runs inside the page. Only its source is sent there, so it can use nothing from outside itself.
import type { LayoutRule } from '#shared/profiles';
import type { Violation } from './types.ts';

export interface AuditRequest {
  rules: LayoutRule[];
  targetSize: number;
  contrast: number;
}

export type Found = Omit<Violation, 'route' | 'viewport'>;

export function audit({ rules, targetSize, contrast }: AuditRequest): Found[] {
  type Colour = [red: number, green: number, blue: number, alpha: number];
  type Rule = (element: HTMLElement) => string | false;

  const MAX_PER_RULE = 200;
  // Sizes are fractions of a pixel.
  const SLACK = 1;
  const CONTROLS =
    'a[href], button, input, select, textarea, summary, [role=button], [role=link], [role=tab], [role=checkbox], [role=switch]';
  const root = document.documentElement;
  const pageWidth = root.clientWidth;
  const style = (element: Element): CSSStyleDeclaration => getComputedStyle(element);
  const box = (element: Element): DOMRect => element.getBoundingClientRect();

  const lineage = (element: Element | null): Element[] => (element ? [element, ...lineage(element.parentElement)] : []);
  const boxesAround = (element: Element | null): Element[] =>
    lineage(element).filter((each) => each !== root && each !== document.body);

  /** Not what is shrunk to a dot or moved off the page for screen readers. */
  const isShown = (element: Element): boolean =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    box(element).right > 0 &&
    box(element).bottom > 0 &&
    !boxesAround(element).some(
      (each) => style(each).overflow !== 'visible' && Math.min(box(each).width, box(each).height) <= 1,
    );
  const isUsable = (element: Element): boolean => !element.closest(':disabled, [aria-disabled=true], [inert]');

  function textBox(element: Element): DOMRect | null {
    const texts = [...element.childNodes].filter((node) => node instanceof Text && node.data.trim());
    const [first, last] = [texts[0], texts.at(-1)];
    if (!first || !last) return null;
    const range = new Range();
    range.setStartBefore(first);
    range.setEndAfter(last);
    const rectangle = range.getBoundingClientRect();
    return rectangle.width > 0 ? rectangle : null;
  }

  const overflow: Rule = (element) => {
    if (boxesAround(element).some((each) => style(each).position === 'fixed')) return false;
    if (boxesAround(element.parentElement).some((each) => style(each).overflowX !== 'visible')) return false;
    const { right } = box(element);
    if (root.scrollWidth > pageWidth + SLACK && right > pageWidth + SLACK) {
      const isOutermost = box(element.parentElement ?? root).right <= pageWidth + SLACK;
      return isOutermost && `is ${Math.round(right - pageWidth)} px past the edge, so the page scrolls sideways`;
    }
    const spill = (textBox(element)?.right ?? 0) - right;
    return (
      style(element).overflowX === 'visible' && spill > SLACK && `has text ${Math.round(spill)} px outside its box`
    );
  };

  const clipping: Rule = (element) => {
    const text = textBox(element);
    if (!text) return false;
    // A line's box is taller than its letters.
    const leading = Number.parseFloat(style(element).fontSize) / 3;
    for (const each of lineage(element)) {
      const { overflowX, overflowY, textOverflow, webkitLineClamp } = style(each);
      const isPage = each === root || each === document.body;
      const isDeliberate = textOverflow === 'ellipsis' || webkitLineClamp !== 'none';
      if (isDeliberate || /auto|scroll/.test(overflowX)) return false;
      const { left, right, top, bottom } = box(each);
      // Text that is wholly out of sight is a closed panel or another slide.
      const isHidden = text.left >= right || text.right <= left || text.top >= bottom || text.bottom <= top;
      if (overflowX !== 'visible' && isHidden) return false;
      if (overflowX !== 'visible' && (text.right > right + SLACK || text.left < left - SLACK))
        return 'has text cut off at the side';
      if (/auto|scroll/.test(overflowY)) return false;
      if (!isPage && overflowY !== 'visible' && text.bottom > bottom + leading) return 'has text cut off at the bottom';
      if (style(each).position === 'fixed' || style(each).position === 'absolute') return false;
    }
    return false;
  };

  const smallTarget: Rule = (element) => {
    if (!element.matches(CONTROLS) || !isUsable(element)) return false;
    const isInSentence = style(element).display === 'inline' && element.parentElement && textBox(element.parentElement);
    const labels = element instanceof HTMLInputElement ? [...(element.labels ?? [])] : [];
    const isLarge = (each: Element): boolean => Math.min(box(each).width, box(each).height) >= targetSize - 0.5;
    if (isInSentence || [element, ...labels, ...element.children].some(isLarge)) return false;
    return `is ${Math.round(box(element).width)}×${Math.round(box(element).height)} px, under ${targetSize}×${targetSize}`;
  };

  function looks(element: Element): string {
    const parts = [element, element.parentElement, element.firstElementChild, element.nextElementSibling];
    const styles = parts.flatMap((part) =>
      part ? [null, '::before', '::after'].map((pseudo) => getComputedStyle(part, pseudo)) : [],
    );
    return styles
      .map((each) => {
        const hasOutline =
          each.outlineStyle !== 'none' && each.outlineWidth !== '0px' && toColour(each.outlineColor)[3] > 0;
        const { boxShadow, border, borderBottom, background, color, textDecoration, opacity, transform, filter } = each;
        return [
          hasOutline && each.outline,
          boxShadow,
          border,
          borderBottom,
          background,
          color,
          textDecoration,
          opacity,
          transform,
          filter,
        ];
      })
      .join();
  }

  const unseenFocus: Rule = (element) => {
    const hasCaret = element.matches(':read-write');
    if (element.tabIndex < 0 || hasCaret || !isUsable(element) || element.matches('iframe, video, audio')) return false;
    element.blur();
    const before = looks(element);
    element.focus({ preventScroll: true });
    const isUnchanged = document.activeElement === element && looks(element) === before;
    element.blur();
    return isUnchanged && 'looks the same with the keyboard’s focus as without';
  };

  // A canvas reads every notation of a colour.
  const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  function toColour(notation: string): Colour {
    if (!canvas) throw new Error('The page has no canvas to read colours with.');
    canvas.clearRect(0, 0, 1, 1);
    canvas.fillStyle = notation;
    canvas.fillRect(0, 0, 1, 1);
    const [red = 0, green = 0, blue = 0, alpha = 0] = canvas.getImageData(0, 0, 1, 1).data;
    return [red, green, blue, alpha / 255];
  }

  function over(under: Colour, top: Colour): Colour {
    const mix = (index: 0 | 1 | 2): number => top[index] * top[3] + under[index] * (1 - top[3]);
    return [mix(0), mix(1), mix(2), 1];
  }

  /** As WCAG defines it. */
  function luminance([red, green, blue]: Colour): number {
    const linear = (value: number): number =>
      value <= 10.31 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4;
    return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
  }

  /** Null where a picture, or a box that is not its ancestor, may be what lies behind the text. */
  function backdrop(element: Element, text: DOMRect): Colour | null {
    const layers: Colour[] = [];
    for (const each of lineage(element)) {
      if (style(each).backgroundImage !== 'none') return null;
      layers.unshift(toColour(style(each).backgroundColor));
      if (layers[0]?.[3] === 1) break;
    }
    scrollTo({ top: text.top - innerHeight / 2, behavior: 'instant' });
    const stack = document.elementsFromPoint(text.left + text.width / 2, text.top + text.height / 2 - scrollY);
    scrollTo({ top: 0, behavior: 'instant' });
    const isPainted = (each: Element): boolean =>
      each.matches('img, video, canvas, svg') ||
      style(each).backgroundImage !== 'none' ||
      toColour(style(each).backgroundColor)[3] > 0;
    const behind = stack.slice(Math.max(0, stack.indexOf(element))).find(isPainted);
    if (behind && !behind.contains(element)) return null;
    return layers.reduce(over, style(root).colorScheme === 'dark' ? [18, 18, 18, 1] : [255, 255, 255, 1]);
  }

  const lowContrast: Rule = (element) => {
    const text = isUsable(element) && !element.closest('[aria-hidden=true]') ? textBox(element) : null;
    const behind = text && backdrop(element, text);
    if (!behind) return false;
    const { color, fontSize, fontWeight } = style(element);
    const [red, green, blue, alpha] = toColour(color);
    const opacity = lineage(element).reduce((product, each) => product * Number(style(each).opacity), alpha);
    const shades = [over(behind, [red, green, blue, opacity]), behind].map((colour) => luminance(colour) + 0.05);
    const ratio = Math.max(...shades) / Math.min(...shades);
    const isLarge = Number.parseFloat(fontSize) >= (Number(fontWeight) >= 700 ? 18.66 : 24);
    const needed = isLarge ? (contrast * 2) / 3 : contrast;
    return (
      ratio < needed && `has a contrast of ${(Math.floor(ratio * 100) / 100).toFixed(2)}, under ${needed.toFixed(1)}`
    );
  };

  function describe(rule: LayoutRule, element: HTMLElement, what: string): Found {
    const nameOf = ({ localName, id, classList }: Element): string =>
      localName +
      (id
        ? `#${id}`
        : [...classList]
            .slice(0, 3)
            .map((name) => `.${name}`)
            .join(''));
    const selector = lineage(element).slice(0, 2).toReversed().map(nameOf).join(' > ');
    const text = (element.innerText || element.ariaLabel || '').replaceAll(/\s+/g, ' ').trim();
    return { rule, element: selector.slice(0, 160), text: text.slice(0, 40), what };
  }

  const judges: Record<LayoutRule, Rule> = {
    overflow,
    clipping,
    'target-size': smallTarget,
    focus: unseenFocus,
    contrast: lowContrast,
  };
  scrollTo({ left: 0, top: 0, behavior: 'instant' });
  const elements = [...document.querySelectorAll('body, body *')]
    .filter((each) => each instanceof HTMLElement)
    .filter(isShown);
  return rules.flatMap((rule) => {
    const found = new Map<string, Found>();
    for (const element of elements) {
      const what = found.size < MAX_PER_RULE && judges[rule](element);
      const violation = what && describe(rule, element, what);
      if (violation && !found.has(violation.element)) found.set(violation.element, violation);
    }
    const isUnexplained = rule === 'overflow' && found.size === 0 && root.scrollWidth > pageWidth + SLACK;
    const what = `is ${root.scrollWidth - pageWidth} px too wide, so the page scrolls sideways`;
    return isUnexplained ? [{ rule, element: 'html', text: '', what }] : [...found.values()];
  });
}
