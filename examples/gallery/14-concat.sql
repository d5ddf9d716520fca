-- topic: NULL
-- title: concat skips NULL
-- lesson: In PostgreSQL || gives NULL when a part is NULL, and concat leaves that part out.
--   ClickHouse's concat behaves like ||.
-- expect: unchanged differs

SELECT id,
       concat(name, ' <', email, '>') AS with_concat,
       name || ' <' || email || '>' AS with_bars
FROM customers
ORDER BY id;
