-- topic: Kinds of join
-- title: FULL: unmatched on both sides
-- lesson: Countries with no customer and customers with no known country both stay, with NULL for
--   the other side.
-- expect: kind FULL
-- expect: unchanged differs

SELECT n.name AS country, c.name AS customer
FROM countries n
FULL JOIN customers c ON c.country_code = n.code
WHERE n.code IS NULL OR c.id IS NULL;
