-- name: unused-left-join
SELECT sum(e.amount) FROM events e LEFT JOIN users u ON u.id = e.user_id;

-- name: unused-joins-of-a-view
SELECT count(*), sum(amount) FROM event_details;

-- name: join-for-its-key
SELECT p.id, sum(e.amount) FROM events e JOIN products p ON p.id = e.product_id GROUP BY p.id;

-- name: top-ten
SELECT e.id, e.amount, u.name, p.name AS product
FROM events e JOIN users u ON u.id = e.user_id JOIN products p ON p.id = e.product_id
ORDER BY e.amount DESC, e.id LIMIT 10;

-- name: sum-by-small-dimension
SELECT p.category, sum(e.amount), count(*)
FROM events e LEFT JOIN products p ON p.id = e.product_id GROUP BY p.category;

-- name: sum-by-large-dimension
SELECT c.name, sum(e.amount)
FROM events e JOIN users u ON u.id = e.user_id JOIN countries c ON c.id = u.country_id
GROUP BY c.name;

-- name: best-users
SELECT u.id, u.name, sum(e.amount) AS spent
FROM users u JOIN events e ON e.user_id = u.id
GROUP BY u.id, u.name ORDER BY spent DESC, u.id LIMIT 20;

-- name: count-for-each-parent
SELECT p.id, p.name, count(e.id)
FROM products p LEFT JOIN events e ON e.product_id = p.id GROUP BY p.id, p.name;

-- name: users-with-no-event
SELECT count(*) FROM users u LEFT JOIN events e ON e.user_id = u.id WHERE e.id IS NULL;

-- name: latest-for-each-key
SELECT product_id, amount FROM (
    SELECT *, row_number() OVER (PARTITION BY product_id ORDER BY happened DESC) AS n FROM events
) numbered WHERE n = 1;

-- name: price-at-the-time
SELECT sum(cents) FROM (
    SELECT p.cents, row_number() OVER (PARTITION BY e.id ORDER BY p.since DESC) AS n
    FROM events e JOIN prices p ON p.product_id = e.product_id AND p.since <= e.happened
    WHERE e.id < 200000
) priced WHERE n = 1;

-- name: totals-for-a-few-users
SELECT u.id, t.spent
FROM users u
LEFT JOIN (SELECT user_id, sum(amount) AS spent FROM events GROUP BY user_id) t ON t.user_id = u.id
WHERE u.country_id = 7;
