export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined | (() => void)>;

const present = (children: Child[]) => children.filter((child): child is Node | string => !!child);

/** Builds an element. Strings become text nodes, so nothing that a user wrote is read as markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice('on'.length), value);
    else if (value === true) element.setAttribute(name, '');
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...present(children));
  return element;
}

/** Replaces the children. The focus moves to the new element that has the same `data-key`. */
export function fill(parent: Element, ...children: Child[]): void {
  const focused = (parent.getRootNode() as Document | ShadowRoot).activeElement;
  const key = parent.contains(focused ?? null) && focused?.getAttribute('data-key');
  parent.replaceChildren(...present(children));
  if (key) parent.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`)?.focus();
}

/** Leaves the page alone when the text is already there, which saves a layout on each keystroke. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function button(label: Child, onclick: () => void, attributes: Attributes = {}) {
  return h('button', { type: 'button', onclick, ...attributes }, label);
}

export function copyButton(label: string, text: () => string): HTMLButtonElement {
  const copy = button(
    label,
    async () => {
      try {
        await navigator.clipboard.writeText(text());
        copy.textContent = 'Copied';
      } catch {
        copy.textContent = 'Select it and copy by hand';
      }
      setTimeout(() => {
        copy.textContent = label;
      }, 2000);
    },
    { 'aria-live': 'polite' },
  );
  return copy;
}

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);
