-- Few enough rows to check an answer by eye, and awkward on purpose: NULLs, ties, duplicates,
-- keys that match nothing and text beyond ASCII. Nothing here is random.

INSERT INTO countries VALUES
    ('BR', 'Brazil', 'Americas'),
    ('DE', 'Germany', 'Europe'),
    ('FR', 'France', 'Europe'),
    ('JP', 'Japan', 'Asia'),
    ('US', 'United States', 'Americas'),
    ('NZ', 'New Zealand', 'Oceania'),
    ('AQ', 'Antarctica', NULL);

INSERT INTO customers VALUES
    (1, 'Acorn Café', 'hello@acorn.example', 'FR', NULL, '2023-01-31'),
    (2, 'Birch & Bark', 'shop@birch.example', 'US', 1, '2023-02-28'),
    (3, 'Cedar House', NULL, 'US', 1, '2023-05-14'),
    (4, 'Dünen Bäckerei', 'brot@duenen.example', 'DE', NULL, '2023-07-02'),
    (5, 'Elm Street Deli', '', NULL, 2, '2023-09-09'),
    (6, '藤の茶屋', 'tea@fuji.example', 'JP', NULL, '2023-12-31'),
    (7, 'Goiaba Doce', 'ola@goiaba.example', 'BR', 4, '2024-01-01'),
    (8, 'Hazel''s Kitchen', 'HAZEL@kitchen.example', 'XK', NULL, '2024-02-29'),
    (9, 'Ivy Corner', NULL, 'DE', 4, '2024-03-31'),
    (10, 'Juniper Bar', 'bar@juniper.example', 'US', NULL, '2024-06-15'),
    (11, 'Cedar House', 'two@cedar.example', 'FR', 3, '2024-08-20'),
    (12, 'Larch Lodge', NULL, NULL, NULL, '2024-11-03');

INSERT INTO products VALUES
    (1, 'Espresso beans', 'coffee', 18.50, 1000),
    (2, 'Filter blend', 'coffee', 9.90, 250),
    (3, 'Décaféiné', 'coffee', 9.90, 250),
    (4, 'Sencha 煎茶', 'tea', 12.25, 100),
    (5, 'Earl Grey', 'tea', 6.45, 125),
    (6, 'Hand grinder', 'equipment', 64.00, 650),
    (7, 'Kettle', 'equipment', 89.99, 1200),
    (8, 'Gift card', NULL, 25.00, NULL),
    (9, 'Brewing guide', NULL, 0.00, 0),
    (10, 'Copper roaster', 'equipment', 1450.00, 18000);

-- Some orders are older than their product's first price, and products 9 and 10 have none.
INSERT INTO price_changes
SELECT id, timestamp '2024-01-15' + (step * 110 + id * 3) * interval '1 day', round(price * (0.8 + step * 0.1), 2)
FROM products, generate_series(0, 2) AS step
WHERE id <= 8;

-- Customers 10 to 12 never order, and every eleventh order is a guest's.
INSERT INTO orders
SELECT n,
       CASE WHEN n % 11 <> 0 THEN 1 + (n * n + n / 4) % 9 END,
       status,
       placed_at,
       CASE WHEN status = 'shipped' THEN placed_at::date + n % 6 END,
       (ARRAY['WELCOME', 'spring10', ''])[n % 8],
       0
FROM generate_series(1, 60) AS n,
     LATERAL (SELECT (ARRAY['shipped', 'shipped', 'paid', 'shipped', 'cancelled', 'shipped', 'paid'])[1 + n % 7] AS status,
                     timestamp '2024-01-01 08:30' + n * interval '143 hours 17 minutes' AS placed_at) AS o;

-- Every thirteenth order is empty, and nobody buys product 10.
INSERT INTO order_items
SELECT n, line, p.id, 1 + (n + line * 3) % 5, p.price
FROM generate_series(1, 60) AS n, generate_series(1, 3) AS line, products AS p
WHERE n % 13 <> 0 AND line <= 1 + n % 3 AND p.id = 1 + (n * 5 + n / 3 + line * 2) % 9;

UPDATE orders
SET total = coalesce((SELECT sum(quantity * unit_price) FROM order_items WHERE order_id = orders.id), 0);

INSERT INTO reviews VALUES
    (1, 1, 5, 'Rich and even'),
    (1, 1, 5, 'Rich and even'),
    (1, 4, 4, NULL),
    (2, 2, 3, ''),
    (2, NULL, 2, 'Too mild'),
    (4, 6, 5, 'おいしい 🍵'),
    (4, NULL, NULL, 'Arrived late'),
    (5, 3, NULL, NULL),
    (6, 7, 1, 'The handle broke'),
    (6, 10, 4, 'Worth 100% of the price'),
    (99, 2, 5, 'Bring this one back');
