/** What each fragment of the page's address opens. */
import { isShareFragment, readShareFragment } from '../link.ts';
import { BLANK, type Workspace } from '../workspace.ts';
import { loadDraft } from './drafts.ts';
import { EXAMPLES, exampleWorkspace, SHOP } from './gallery.ts';
import type { Origin } from './session.ts';

export type Place = [Workspace, Origin];

export const FIRST_EXAMPLE = `#example=${EXAMPLES[0]?.id}`;

const KEPT = 'Your work is kept in this browser as you type.';

/** `current` is what is open now, and `snapshot` is the server's catalog if there is one. */
export async function placeAt(
  address: string,
  current: Workspace,
  snapshot?: string,
): Promise<Place> {
  const [kind, id = ''] = address.slice(1).split('=');
  const place = (workspace: Workspace, title: string, lesson: string): Place => [
    workspace,
    { title, lesson, address },
  ];

  if (isShareFragment(address)) {
    return place(
      await readShareFragment(address),
      'A shared query',
      'Edit it freely: you get a copy of your own, kept in this browser.',
    );
  }
  if (kind === 'draft') {
    const workspace = loadDraft(id);
    if (!workspace)
      throw new Error(
        'That query is kept in another browser, or was deleted. To pass one on, use “Share or embed”.',
      );
    return [workspace, { title: 'Your query', lesson: KEPT, address, draft: id }];
  }
  if (kind === 'new') {
    const { force: _, parameters: __, ...options } = current.options;
    const tables = current === BLANK ? { ...BLANK, ...SHOP } : current;
    return place(
      { ...tables, options, query: '' },
      'New query',
      `On the same tables. Paste several statements, or a pg_stat_statements CSV, for a readiness report. ${KEPT}`,
    );
  }
  if (kind === 'blank') {
    return place(
      BLANK,
      'Your own schema',
      `Paste your tables under Schema, and write a query on them. ${KEPT}`,
    );
  }
  if (kind === 'server') {
    if (!snapshot) throw new Error('There is no server’s schema to open yet.');
    return place(
      { ...BLANK, schema: snapshot },
      'The server’s schema',
      'Write a query on the tables of the server, and run it there.',
    );
  }
  const example = EXAMPLES.find((each) => kind === 'example' && each.id === id);
  if (!example) throw new Error('This address names no example or query.');
  return place(exampleWorkspace(example), example.title, example.lesson);
}
