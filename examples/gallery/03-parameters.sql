-- topic: Start here
-- title: Parameters
-- lesson: Placeholders from a driver or an ORM become typed ClickHouse parameters. Each gets a
--   field below the query.
-- options: {"parameters": {"1": "shipped", "2": "150"}}

SELECT id, placed_at, total
FROM orders
WHERE status = $1 AND total > $2
ORDER BY total DESC, id;
