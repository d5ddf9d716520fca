-- topic: Numbers, text and dates
-- title: 0.1 is not a float
-- lesson: A literal with a point is exact in PostgreSQL and a Float64 in ClickHouse, where
--   arithmetic on it can land just beside the value that it should equal.
-- expect: unchanged differs

SELECT name, price
FROM products
WHERE price = 3.3 * 3
ORDER BY id;
