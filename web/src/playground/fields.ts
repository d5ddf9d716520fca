/** Inputs that edit the options. They are never redrawn under the visitor's hands. */
import { type Child, h } from '../dom.ts';

export interface Field {
  element: HTMLElement;
  /** Shows the current value, and what holds when there is none. */
  show(value: string | number | null | undefined, placeholder?: string): void;
}

/** `onInput` gives false for text that it cannot use. */
export function textField(
  label: Child,
  onInput: (text: string) => unknown,
  { unit = '', size = 9, list = undefined as string | undefined } = {},
): Field {
  const input = h('input', { size, list, spellcheck: 'false', autocapitalize: 'off' });
  input.oninput = () => input.setAttribute('aria-invalid', String(onInput(input.value) === false));
  return {
    element: h('label', { class: 'field' }, h('span', { class: 'caption' }, label), input, unit),
    show(value, placeholder = '') {
      input.placeholder = placeholder;
      if (input === document.activeElement) return;
      input.value = typeof value === 'number' ? value.toLocaleString('en') : (value ?? '');
      input.removeAttribute('aria-invalid');
    },
  };
}

/** Takes 1500000, 1,500,000 and 1.5M. */
export function numberField(
  label: Child,
  unit: string,
  onInput: (value: number | undefined) => void,
  size = 9,
): Field {
  return textField(
    label,
    (text) => {
      if (!text.trim()) return onInput(undefined);
      const [, digits, suffix = ''] =
        text.trim().match(/^((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)\s*([kmb]?)$/i) ?? [];
      // Beside a unit, "150m" would be read as millions of it.
      if (!digits || (suffix && unit !== 'rows')) return false;
      const power = suffix ? 'kmb'.indexOf(suffix.toLowerCase()) + 1 : 0;
      return onInput(Number(digits.replaceAll(',', '')) * 1000 ** power);
    },
    { unit, size },
  );
}

/** A row of fields, one for each name. A field lasts as long as its name is listed. */
export class FieldList {
  readonly element = h('div', { class: 'fields' });
  readonly #create: (name: string) => Field;
  #fields = new Map<string, Field>();

  constructor(create: (name: string) => Field) {
    this.#create = create;
  }

  update(names: string[]): Map<string, Field> {
    const unique = [...new Set(names)].sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
    if (JSON.stringify(unique) !== JSON.stringify([...this.#fields.keys()])) {
      const old = this.#fields;
      this.#fields = new Map(unique.map((name) => [name, old.get(name) ?? this.#create(name)]));
      this.element.replaceChildren(...[...this.#fields.values()].map((field) => field.element));
    }
    return this.#fields;
  }
}
