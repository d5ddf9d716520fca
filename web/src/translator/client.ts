/** The one translator that every element on a page shares. It starts at the first request. */
import { type Inputs, sameInputs } from './inputs.ts';
import type { Methods } from './worker.ts';
import workerPath from './worker.ts?worker&url';

export interface Request {
  id: number;
  /** Left out while they stay the same, so that a keystroke does not copy a large dump. */
  inputs?: Inputs;
  method: keyof Methods;
  args: unknown[];
}

export type Reply = { id: number; value: unknown } | { id: number; error: string };

const waiting = new Map<number, PromiseWithResolvers<unknown>>();
let worker: Worker | undefined;
let sent: Inputs | undefined;
let lastId = 0;

/** A worker must come from the page's own origin, so one from elsewhere is imported by a stub. */
function workerUrl(): string {
  const url = new URL(workerPath, import.meta.url);
  if (url.origin === location.origin) return url.href;
  const stub = `import ${JSON.stringify(url.href)};`;
  return URL.createObjectURL(new Blob([stub], { type: 'text/javascript' }));
}

/** Gives the worker up after any failure. The next request starts a clean one. */
function abandon(message: string): void {
  worker?.terminate();
  worker = sent = undefined;
  for (const { reject } of waiting.values()) reject(new Error(message));
  waiting.clear();
}

function start(): Worker {
  const started = new Worker(workerUrl(), { type: 'module' });
  started.onerror = () => abandon('its script could not be loaded');
  started.onmessage = ({ data }: MessageEvent<Reply>) => {
    if ('error' in data) return abandon(data.error);
    waiting.get(data.id)?.resolve(data.value);
    waiting.delete(data.id);
  };
  return started;
}

export function ask<Name extends keyof Methods>(
  inputs: Inputs,
  method: Name,
  ...args: Parameters<Methods[Name]>
): ReturnType<Methods[Name]> {
  worker ??= start();
  const request: Request = { id: ++lastId, method, args };
  if (!sameInputs(sent, inputs)) {
    sent = request.inputs = { schema: inputs.schema, target: inputs.target };
  }
  const reply = Promise.withResolvers<unknown>();
  waiting.set(request.id, reply);
  worker.postMessage(request);
  return reply.promise as ReturnType<Methods[Name]>;
}

/**
 * Wraps `work` so that calls never pile up: those made while it runs become one more run, and
 * `isStale` tells the running one to drop its result.
 */
export function latestOnly(work: (isStale: () => boolean) => Promise<void>): () => Promise<void> {
  let running = false;
  let stale = false;
  return async () => {
    stale = true;
    if (running) return;
    running = true;
    try {
      await Promise.resolve(); // lets the calls of one event count as one
      while (stale) {
        stale = false;
        await work(() => stale);
      }
    } finally {
      running = false;
    }
  };
}
