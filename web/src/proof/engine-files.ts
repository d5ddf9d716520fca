/** A gzipped file, by its path from the site's root. */
export interface Download {
  path: string;
  bytes: number;
}

export interface EngineFiles {
  postgres: {
    base: string;
    wasm: Download;
    initdb: Download;
    data: Download;
    extensions: string[];
  };
  clickhouse: { base: string; threaded: Download; single: Download };
}

/** Filled in by build.ts. */
declare const ENGINE_FILES: EngineFiles;

export const engineFiles = () => ENGINE_FILES;

/** Threads need shared memory, which only a page served with COOP and COEP headers gets. */
export const hasThreads = () => globalThis.crossOriginIsolated === true;

export function downloadBytes(): number {
  const { postgres, clickhouse } = engineFiles();
  const module = hasThreads() ? clickhouse.threaded : clickhouse.single;
  return postgres.wasm.bytes + postgres.initdb.bytes + postgres.data.bytes + module.bytes;
}

/** Fetches files of the site, and counts their bytes as they arrive. */
export class Downloader {
  readonly #site: string;
  readonly #onProgress: (bytes: number) => void;
  #bytes = 0;

  constructor(site: string, onProgress: (bytes: number) => void) {
    this.#site = site;
    this.#onProgress = onProgress;
  }

  url(path: string): string {
    return new URL(path, this.#site).href;
  }

  async inflate({ path }: Download): Promise<Blob> {
    const response = await fetch(this.url(path));
    if (!response.ok || !response.body) throw new Error(`${path} gave HTTP ${response.status}`);
    const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
      transform: (chunk, output) => {
        this.#bytes += chunk.length;
        this.#onProgress(this.#bytes);
        output.enqueue(chunk);
      },
    });
    const inflated = response.body
      .pipeThrough(counter)
      .pipeThrough(new DecompressionStream('gzip'));
    return new Response(inflated).blob();
  }
}
