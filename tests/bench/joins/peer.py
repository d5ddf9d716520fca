"""Reads a JSON list of PostgreSQL statements, and prints sqlglot's ClickHouse for each."""

import json
import logging
import sys

import sqlglot

logging.disable()
queries = json.load(sys.stdin)
json.dump([sqlglot.transpile(q, read="postgres", write="clickhouse")[0] for q in queries], sys.stdout)
