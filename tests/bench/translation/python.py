"""The sqlglot contender of main.ts, which describes the protocol."""

import json
import logging
import sys
from time import perf_counter

import sqlglot


def translates(sql):
    try:
        return bool(sqlglot.transpile(sql, read="postgres", write="clickhouse"))
    except sqlglot.errors.SqlglotError:
        return False


logging.disable()
job = json.load(sys.stdin)
accepted = [translates(sql) for sql in job["queries"]]
passes = []
end = perf_counter() + job["seconds"]
while (start := perf_counter()) < end:
    for sql in job["queries"]:
        translates(sql)
    passes.append(perf_counter() - start)
json.dump({"accepted": accepted, "passes": passes}, sys.stdout)
