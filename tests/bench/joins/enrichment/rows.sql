INSERT INTO countries SELECT number, concat('country ', number) FROM numbers(200);
INSERT INTO users
SELECT number, intHash32(number) % 200, concat('user ', number), concat('plan ', number % 5)
FROM numbers(1000000);
INSERT INTO products
SELECT number, concat('product ', number), concat('category ', number % 40) FROM numbers(10000);
INSERT INTO prices
SELECT number % 10000, toDateTime64('2024-01-01', 6, 'UTC') + intDiv(number, 10000) * 200000,
    intHash32(number) % 9000
FROM numbers(1000000);
INSERT INTO events
SELECT number, intHash32(number) % 990000, intHash64(number) % 10000,
    toDateTime64('2024-01-01', 6, 'UTC') + (number * 7919 % 10000019) * 2, cityHash64(number) % 100000
FROM numbers(10000000);
