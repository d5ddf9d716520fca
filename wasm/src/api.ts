// The package's interface. It names no WebAssembly or DOM type, so any project can compile it.
import type {
  CatalogDescription,
  FunctionSignature,
  Options,
  Problem,
  Report,
  ReportError,
  SampleTables,
  Span,
  Verdict,
  WorkloadReport,
} from './report.js';

export interface Translator {
  readonly version: string;
  /** Reads the tables once, for any number of queries. */
  catalog(inputs?: CatalogInputs): Catalog;
  functions(): FunctionSignature[];
  /** The statements of a script, less those about roles and transactions. */
  sampleStatements(script: string): string[];
  /** The SQL with each constant that is or holds a password replaced. */
  withoutCredentials(sql: string): string;
}

/** Text, with the name that problems should give for it if you like. */
export type Input = string | { name: string; text: string };

export interface CatalogInputs {
  /** PostgreSQL DDL: CREATE statements, migrations or a pg_dump. */
  schema?: Input | Input[] | undefined;
  /** ClickHouse DDL, as SHOW CREATE prints it. */
  target?: Input | Input[] | undefined;
  /** The JSON text from `pg2click catalog` or `Catalog.snapshot`. */
  snapshot?: Input | Input[] | undefined;
}

export interface Catalog {
  /** The ClickHouse SQL. Throws a `TranslationError` unless the verdict is `exact`. */
  translate(sql: string, options?: Options): string;
  /** The report, whatever the verdict. */
  explain(sql: string, options?: Options): Report;
  /** How much of a file of statements, or of a pg_stat_statements CSV, translates. */
  workload(text: string, options?: Options): WorkloadReport;
  /** What could not be read from the inputs. The rest was kept. */
  problems(): Problem[];
  /** ClickHouse CREATE statements for the tables. */
  ddl(): string;
  /** JSON text with no credentials, to be read back as the `snapshot` input. */
  snapshot(): string;
  describe(): CatalogDescription;
  /**
   * PostgreSQL INSERTs of awkward rows that respect the schema: `rows` for each table (30 by
   * default, at most 1,000), or for each that `query` reads, with its literals among the values.
   */
  sampleRows(options?: { query?: string; seed?: number; rows?: number }): string;
  /** `memoryOnly` is for a ClickHouse without threads. */
  sampleTables(options?: { query?: string; memoryOnly?: boolean }): SampleTables;
  /** Releases the catalog's memory now, instead of when it is garbage collected. */
  free(): void;
}

export class TranslationError extends Error {
  override readonly name = 'TranslationError';
  readonly verdict: Verdict;
  readonly span: Span;
  readonly sqlstate: string;
  readonly hint: string | null;

  constructor(verdict: Verdict, error: ReportError) {
    super(error.message);
    this.verdict = verdict;
    this.span = error.span;
    this.sqlstate = error.sqlstate;
    this.hint = error.hint ?? null;
  }
}
