-- topic: Numbers, text and dates
-- title: Division
-- lesson: PostgreSQL drops the fraction when it divides integers and keeps it when it divides
--   decimals. ClickHouse does the opposite of each: 19.99 / 3 is 6.66 there.
-- expect: unchanged differs

SELECT name, grams / 300 AS servings, price / 3 AS instalment
FROM products
ORDER BY id;
