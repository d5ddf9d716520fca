import { button, h } from '../dom.ts';

export interface Tab {
  /** Shows a count or a mark beside the tab's name. */
  setBadge(text: string, tone?: string): void;
  setHidden(hidden: boolean): void;
  select(): void;
}

/** The tabs of the ARIA authoring practices: one tab stop, and arrow keys between them. */
export class Tabs {
  readonly #list = h('div', { role: 'tablist', 'aria-label': 'Details' });
  readonly element = h('div', { class: 'tabs' }, this.#list);
  readonly #panels = new Map<HTMLElement, HTMLElement>();

  constructor() {
    this.#list.onkeydown = (event) => {
      const tabs = [...this.#panels.keys()].filter((tab) => !tab.hidden);
      const at = tabs.indexOf(event.target as HTMLElement);
      const moves: Record<string, number> = {
        ArrowLeft: at - 1,
        ArrowRight: at + 1,
        Home: 0,
        End: -1,
      };
      const move = moves[event.key];
      const next = move === undefined ? undefined : tabs.at(move % tabs.length);
      if (!next) return;
      event.preventDefault();
      this.#select(next);
      next.focus();
    };
  }

  #select(chosen: HTMLElement | undefined): void {
    for (const [tab, panel] of this.#panels) {
      tab.setAttribute('aria-selected', String(tab === chosen));
      tab.tabIndex = tab === chosen ? 0 : -1;
      panel.hidden = tab !== chosen;
    }
  }

  add(name: string, content: (tab: Tab) => HTMLElement): Tab {
    const id = `panel-${this.#panels.size}`;
    const badge = h('span', { hidden: true });
    const element = button(name, () => this.#select(element), {
      role: 'tab',
      id: `${id}-tab`,
      'aria-controls': id,
    });
    const panel = h('div', { role: 'tabpanel', id, 'aria-labelledby': element.id });
    const selectFirst = () => this.#select(this.#panels.keys().next().value);
    element.append(badge);
    this.#list.append(element);
    this.element.append(panel);
    this.#panels.set(element, panel);
    selectFirst();
    const tab: Tab = {
      setBadge(text, tone = '') {
        Object.assign(badge, { textContent: text, className: `badge ${tone}`, hidden: !text });
      },
      setHidden(hidden) {
        element.hidden = hidden;
        if (hidden && !panel.hidden) selectFirst();
      },
      select: () => this.#select(element),
    };
    panel.append(content(tab));
    return tab;
  }
}
