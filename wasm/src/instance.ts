// Calls into pg2click.wasm: strings in and out, and a new instance after a trap.

/** An address in the instance's memory; 0 is NULL. */
export type Pointer = number;

type QueryFunction = (catalog: Pointer, text: Pointer, length: number, options: Pointer) => Pointer;

/** See core/include/pg2click.h and wasm/entry.c. */
export interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): Pointer;
  free(memory: Pointer): void;
  strlen(text: Pointer): number;
  pg2click_version(): Pointer;
  pg2click_free(text: Pointer): void;
  pg2click_functions(): Pointer;
  pg2click_catalog_new(inputs: Pointer, count: number): Pointer;
  pg2click_catalog_free(catalog: Pointer): void;
  pg2click_catalog_problems(catalog: Pointer): Pointer;
  pg2click_catalog_ddl(catalog: Pointer): Pointer;
  pg2click_catalog_snapshot(catalog: Pointer): Pointer;
  pg2click_catalog_describe(catalog: Pointer): Pointer;
  pg2click_catalog_sample_rows(
    catalog: Pointer,
    query: Pointer,
    seed: number,
    rows: number,
  ): Pointer;
  pg2click_catalog_sample_tables(catalog: Pointer, query: Pointer, memoryOnly: number): Pointer;
  pg2click_sample_statements(script: Pointer): Pointer;
  pg2click_without_credentials(sql: Pointer): Pointer;
  pg2click_workload: QueryFunction;
  wasm_translate: QueryFunction;
  wasm_explain: QueryFunction;
  wasm_failure(): Pointer;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** The core does no I/O: the system calls that libc imports are reached only by a crash. */
function importsFor(module: WebAssembly.Module): WebAssembly.Imports {
  const imports: WebAssembly.Imports = { env: { emscripten_notify_memory_growth() {} } };
  for (const { module: library, name } of WebAssembly.Module.imports(module)) {
    imports[library] ??= {};
    imports[library][name] ??= () => {
      throw new Error(`unexpected call to ${name}`);
    };
  }
  return imports;
}

export function notNull(pointer: Pointer): Pointer {
  if (!pointer) throw new Error('out of memory');
  return pointer;
}

export class Instance {
  readonly exports: Exports;
  /** False after an exception, which leaves the memory in an unknown state. */
  usable = true;
  #arguments: Pointer[] = [];

  constructor(module: WebAssembly.Module) {
    const { exports } = new WebAssembly.Instance(module, importsFor(module));
    this.exports = exports as unknown as Exports;
    this.exports._initialize();
  }

  #allocate(size: number): Pointer {
    const pointer = notNull(this.exports.malloc(size));
    this.#arguments.push(pointer);
    return pointer;
  }

  /** Copies text in, with a NUL after it, until the end of the call. Gives its length in bytes. */
  write(text: string): [Pointer, number] {
    const room = text.length * 3 + 1;
    const pointer = this.#allocate(room);
    const bytes = new Uint8Array(this.exports.memory.buffer, pointer, room);
    const { written } = encoder.encodeInto(text, bytes);
    bytes[written] = 0;
    return [pointer, written];
  }

  writeWords(words: number[]): Pointer {
    const pointer = this.#allocate(words.length * 4);
    new Uint32Array(this.exports.memory.buffer, pointer, words.length).set(words);
    return pointer;
  }

  read(text: Pointer): string {
    const length = this.exports.strlen(notNull(text));
    return decoder.decode(new Uint8Array(this.exports.memory.buffer, text, length));
  }

  /** Reads text that the core allocated, and frees it. */
  take(text: Pointer): string {
    const value = this.read(text);
    this.exports.pg2click_free(text);
    return value;
  }

  freeArguments(): void {
    for (const pointer of this.#arguments) this.exports.free(pointer);
    this.#arguments.length = 0;
  }
}

export class Runtime {
  readonly #module: WebAssembly.Module;
  #instance: Instance;

  constructor(module: WebAssembly.Module) {
    this.#module = module;
    this.#instance = new Instance(module);
  }

  call<T>(action: (instance: Instance) => T): T {
    if (!this.#instance.usable) this.#instance = new Instance(this.#module);
    const instance = this.#instance;
    try {
      const result = action(instance);
      instance.freeArguments();
      return result;
    } catch (cause) {
      instance.usable = false;
      throw new Error(`pg2click failed on this input and was restarted: ${cause}`, { cause });
    }
  }
}
