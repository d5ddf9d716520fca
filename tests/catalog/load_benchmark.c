/* Times building a catalog from a dump of 5,000 tables against parsing that dump alone, and a
 * translation against that catalog and against one of a single table. Best of 7, in CPU time. */
#include <stdio.h>
#include <time.h>

#include "base/text.h"
#include "parse/parse.h"

enum { TABLES = 5000, RUNS = 7, TRANSLATIONS = 5000 };

static const char *dump_of(Compiler *c, int tables) {
    Text dump = {0};
    for (int i = 0; i < tables; i++)
        append_format(c, &dump,
                      "--\n-- Name: t%d; Type: TABLE; Schema: public; Owner: app\n--\n\n"
                      "CREATE TABLE public.t%d (\n    id bigint NOT NULL,\n    parent_id bigint,\n"
                      "    name character varying(80) NOT NULL,\n"
                      "    notes text DEFAULT ''::text NOT NULL,\n    price numeric(12,2),\n"
                      "    quantity integer DEFAULT 0 NOT NULL,\n    active boolean,\n"
                      "    payload jsonb,\n    born date,\n"
                      "    created_at timestamp with time zone DEFAULT now() NOT NULL\n);\n\n"
                      "ALTER TABLE public.t%d OWNER TO app;\n\n",
                      i, i, i);
    for (int i = 0; i < tables; i++)
        append_format(c, &dump,
                      "ALTER TABLE ONLY public.t%d ADD CONSTRAINT t%d_pkey PRIMARY KEY (id);\n"
                      "CREATE INDEX t%d_name ON public.t%d USING btree (name);\n"
                      "ALTER TABLE ONLY public.t%d ADD CONSTRAINT t%d_fkey FOREIGN KEY (parent_id) "
                      "REFERENCES public.t%d(id);\n",
                      i, i, i, i, i, i, i / 2);
    return text_string(&dump);
}

static Pg2clickCatalog *load(const char *dump) {
    return pg2click_catalog_new(&(Pg2clickInput){PG2CLICK_SCHEMA, NULL, dump, strlen(dump)}, 1);
}

static void parse_step(Compiler *c, void *dump) { parse_statements(c, dump); }
static void parse_alone(Compiler *c, void *dump) { with_parser_memory(c, parse_step, dump); }

static void load_and_free(Compiler *c, void *dump) {
    (void)c;
    pg2click_catalog_free(load(dump));
}

static void translate_often(Compiler *c, void *catalog) {
    static const char query[] = "SELECT name, sum(price) FROM t0 WHERE active GROUP BY 1";
    for (int i = 0; i < TRANSLATIONS; i++) {
        Pg2clickResult result = pg2click_translate(catalog, query, sizeof query - 1, NULL);
        if (!result.sql) refuse(c, NO_SPAN, "%s", result.error.message);
        pg2click_result_free(&result);
    }
}

static double best_milliseconds(Compiler *c, void (*step)(Compiler *, void *), void *context) {
    double best = 0;
    for (int run = 0; run < RUNS; run++) {
        clock_t start = clock();
        step(c, context);
        double taken = 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
        if (!run || taken < best) best = taken;
    }
    return best;
}

static void measure(Compiler *c, void *unused) {
    (void)unused;
    char *dump = (char *)dump_of(c, TABLES);
    double parsing = best_milliseconds(c, parse_alone, dump);
    double loading = best_milliseconds(c, load_and_free, dump);
    printf("parse %.0f ms, catalog %.0f ms: %.2fx\n", parsing, loading, loading / parsing);
    for (int tables = 1; tables <= TABLES; tables *= TABLES) {
        Pg2clickCatalog *catalog = load(dump_of(c, tables));
        printf("a query among %d tables: %.1f us\n", tables,
               1000 * best_milliseconds(c, translate_often, catalog) / TRANSLATIONS);
        pg2click_catalog_free(catalog);
    }
}

int main(void) {
    Compiler c = {.arena.limit = (size_t)1 << 28};
    bool succeeded = attempt(&c, measure, NULL);
    if (!succeeded) puts(c.error.message);
    arena_release(&c.arena);
    return !succeeded;
}
