-- topic: NULL
-- title: Where NULL sorts
-- lesson: PostgreSQL treats NULL as the largest value, so DESC puts it first. ClickHouse puts it
--   last either way, and with a LIMIT that picks other rows.
-- expect: unchanged differs

SELECT id, shipped_on
FROM orders
ORDER BY shipped_on DESC, id
LIMIT 5;
