/** A workspace in a URL fragment, which browsers send to no server: #v1=<deflated JSON, base64url>. */
import { type Workspace, workspaceFrom } from './workspace.ts';

const PREFIX = '#v1=';
/** A short link can inflate a thousandfold, so what it holds is bounded. */
const MOST_BYTES = 20_000_000;

export async function shareFragment(workspace: Workspace): Promise<string> {
  const json = new Blob([JSON.stringify(workspace)]).stream();
  const packed = await new Response(
    json.pipeThrough(new CompressionStream('deflate')),
  ).arrayBuffer();
  const base64 = btoa(
    Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(''),
  );
  const safe = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return PREFIX + safe;
}

export const isShareFragment = (fragment: string) => /^#v\d+=/.test(fragment);

export async function readShareFragment(fragment: string): Promise<Workspace> {
  if (!fragment.startsWith(PREFIX)) throw new Error('This link needs a newer playground.');
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new RangeError();
      output.enqueue(chunk);
    },
  });
  try {
    const base64 = fragment.slice(PREFIX.length).replaceAll('-', '+').replaceAll('_', '/');
    const packed = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const json = new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate'));
    return workspaceFrom(await new Response(json.pipeThrough(bounded)).json());
  } catch {
    throw new Error(
      size > MOST_BYTES
        ? 'This link holds more than 20 MB, which is too much to open.'
        : 'This link is damaged. It may have been cut short when it was copied.',
    );
  }
}
