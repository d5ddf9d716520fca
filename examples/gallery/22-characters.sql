-- topic: Numbers, text and dates
-- title: Characters, not bytes
-- lesson: ClickHouse's length, left and reverse count bytes, so they miscount an accent and can
--   cut a character in two.
-- expect: unchanged differs

SELECT name, length(name) AS characters, left(name, 4) AS short, strpos(name, 'e') AS first_e
FROM customers
ORDER BY id;
