CREATE TABLE countries (id integer PRIMARY KEY, name text NOT NULL);
CREATE TABLE users (
    id integer PRIMARY KEY,
    country_id integer NOT NULL REFERENCES countries,
    name text NOT NULL,
    plan text NOT NULL
);
CREATE TABLE products (id integer PRIMARY KEY, name text NOT NULL, category text NOT NULL);
CREATE TABLE prices (
    product_id integer NOT NULL REFERENCES products,
    since timestamp NOT NULL,
    cents integer NOT NULL,
    PRIMARY KEY (product_id, since)
);
CREATE TABLE events (
    id bigint PRIMARY KEY,
    user_id integer NOT NULL REFERENCES users,
    product_id integer NOT NULL REFERENCES products,
    happened timestamp NOT NULL,
    amount integer NOT NULL
);

CREATE VIEW event_details AS
SELECT e.id, e.happened, e.amount, u.name AS user_name, c.name AS country, p.category
FROM events e
JOIN users u ON u.id = e.user_id
JOIN countries c ON c.id = u.country_id
LEFT JOIN products p ON p.id = e.product_id;
