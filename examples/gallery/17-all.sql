-- topic: NULL
-- title: Greater than ALL
-- lesson: One unknown weight among the uncategorised products means that nothing is known to be
--   heavier than all of them. The answer is true, false or NULL for each row.
-- expect: unchanged differs

SELECT name, grams > ALL (SELECT grams FROM products WHERE category IS NULL) AS heavier
FROM products
ORDER BY id;
