-- topic: Kinds of join
-- title: An outer join with no equality
-- lesson: ClickHouse rejects an outer join that has no equal keys. A constant key on both sides
--   gets it accepted, at the cost of comparing every pair.
-- expect: unchanged differs

SELECT p.name, count(dearer.id) AS dearer_products
FROM products p
LEFT JOIN products dearer ON dearer.price > p.price
GROUP BY p.id, p.name
ORDER BY p.id;
