/** The iframe form: one element, showing the workspace in the fragment. */
import './element/query-element.ts';
import { h, messageOf } from './dom.ts';
import { readShareFragment } from './link.ts';

const flags = new URLSearchParams(location.search);
const theme = flags.get('theme');
if (theme === 'light' || theme === 'dark') document.documentElement.style.colorScheme = theme;

async function show(): Promise<void> {
  const main = document.querySelector('main');
  try {
    const element = h('pg2click-query', { editable: flags.has('editable') });
    element.open(await readShareFragment(location.hash));
    main?.replaceChildren(element);
  } catch (error) {
    main?.replaceChildren(messageOf(error));
  }
}

addEventListener('hashchange', show);
void show();
