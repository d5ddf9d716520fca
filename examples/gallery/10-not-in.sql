-- topic: NULL
-- title: NOT IN meets a NULL
-- lesson: Guest orders have no customer, and one NULL in the list makes NOT IN unknown for every
--   row. PostgreSQL returns nothing; ClickHouse ignores the NULL and returns three
--   customers.
-- expect: unchanged differs

SELECT id, name
FROM customers
WHERE id NOT IN (SELECT customer_id FROM orders);
