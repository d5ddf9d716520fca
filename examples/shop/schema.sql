CREATE TABLE countries (
    code   text PRIMARY KEY,
    name   text NOT NULL,
    region text
);

CREATE TABLE customers (
    id           integer PRIMARY KEY,
    name         text NOT NULL,
    email        text,
    country_code text, -- no foreign key: some codes match no country
    referrer_id  integer REFERENCES customers,
    joined_on    date NOT NULL
);

CREATE TABLE products (
    id       integer PRIMARY KEY,
    name     text NOT NULL,
    category text,
    price    numeric(10, 2) NOT NULL,
    grams    integer
);

CREATE TABLE price_changes (
    product_id integer NOT NULL REFERENCES products,
    valid_from timestamp NOT NULL,
    price      numeric(10, 2) NOT NULL,
    PRIMARY KEY (product_id, valid_from)
);

CREATE TABLE orders (
    id          integer PRIMARY KEY,
    customer_id integer REFERENCES customers, -- NULL for a guest
    status      text NOT NULL,
    placed_at   timestamp NOT NULL,
    shipped_on  date,
    coupon      text,
    total       numeric(12, 2) NOT NULL
);

CREATE TABLE order_items (
    order_id   integer NOT NULL REFERENCES orders,
    line       integer NOT NULL,
    product_id integer NOT NULL REFERENCES products,
    quantity   integer NOT NULL,
    unit_price numeric(10, 2) NOT NULL,
    PRIMARY KEY (order_id, line)
);

CREATE TABLE reviews ( -- no key: the same review can be there twice
    product_id  integer NOT NULL,
    customer_id integer,
    stars       integer,
    body        text
);
