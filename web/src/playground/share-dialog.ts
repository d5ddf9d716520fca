/** A link to the workspace, and the code that puts it on another page. */
import { button, copyButton, h } from '../dom.ts';
import { shareFragment } from '../link.ts';
import type { Workspace } from '../workspace.ts';
import { shareable } from './shareable.ts';

/** Chat programs and some browsers cut longer links. */
const SAFE_LINK_LENGTH = 30_000;

const escapeText = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const attribute = (name: string, value: string) =>
  value ? ` ${name}="${escapeText(value).replaceAll('"', '&quot;')}"` : '';

function elementCode(site: URL, { query, schema, target, options }: Workspace): string {
  const attributes =
    attribute('schema', schema.trim()) +
    attribute('target', target.trim()) +
    attribute('options', Object.keys(options).length ? JSON.stringify(options) : '');
  return `<script type="module"${attribute('src', new URL('pg2click-embed.js', site).href)}></script>
<pg2click-query${attributes}><pre>${escapeText(query)}</pre></pg2click-query>`;
}

function item(title: string, help: string, text: string): HTMLElement {
  const box = h(
    'textarea',
    { readonly: true, rows: text.includes('\n') ? 4 : 2, 'aria-label': title },
    text,
  );
  box.onfocus = () => box.select();
  const copy = copyButton(`Copy the ${title.toLowerCase()}`, () => text);
  return h(
    'div',
    { class: 'stack' },
    h('div', { class: 'row' }, h('h3', {}, title), copy),
    h('p', { class: 'muted' }, help),
    box,
  );
}

export async function showShareDialog(original: Workspace): Promise<void> {
  const site = new URL('.', location.href);
  const { workspace, masked } = await shareable(original);
  const link = site.href + (await shareFragment(workspace));
  const frame =
    new URL('frame.html', site).href + (await shareFragment({ ...workspace, rows: '' }));
  const warnings = [
    masked && 'What looks like a password in the query, its values or the rows is now [HIDDEN].',
    link.length > SAFE_LINK_LENGTH &&
      'This link is long enough for some programs to cut it. Keep only the tables that the query needs.',
  ];
  const dialog = h('dialog', { 'aria-labelledby': 'share-title', closedby: 'any' });
  dialog.onclose = () => dialog.remove();
  dialog.append(
    h(
      'div',
      { class: 'row' },
      h('h2', { id: 'share-title' }, 'Share or embed'),
      button('Close', () => dialog.close()),
    ),
    ...warnings.map((text) => (text ? h('p', { class: 'callout warn' }, text) : '')),
    item(
      'Link',
      'The link itself holds the query, the rows, the settings and the definitions of the tables, without passwords. No server stores them.',
      link,
    ),
    item(
      'Embed code',
      'For any page that allows a script. Add the attribute “editable” to let readers type.',
      elementCode(site, workspace),
    ),
    item(
      'Frame code',
      'For sites that allow no scripts.',
      `<iframe${attribute('src', frame)} title="pg2click" width="100%" height="520" style="border: 0"></iframe>`,
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}
