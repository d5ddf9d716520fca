-- topic: NULL
-- title: The missing side of an outer join
-- lesson: Where PostgreSQL puts NULL, ClickHouse puts the type's default: 0, an empty string or
--   1970-01-01. A coalesce then never fires.
-- expect: unchanged differs

SELECT c.id, coalesce(n.name, 'unknown') AS country
FROM customers c
LEFT JOIN countries n ON n.code = c.country_code
ORDER BY c.id;
