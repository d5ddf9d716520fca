-- topic: Numbers, text and dates
-- title: Date arithmetic
-- lesson: Days between dates, the day of the week and the start of a quarter exist on both sides,
--   under other names and with other numbering.

SELECT id,
       shipped_on - placed_at::date AS days_to_ship,
       extract(dow FROM placed_at) AS weekday,
       date_trunc('quarter', placed_at) AS quarter,
       placed_at + interval '1 month' AS return_by
FROM orders
WHERE placed_at < date '2024-03-01'
ORDER BY id;
