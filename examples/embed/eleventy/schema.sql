CREATE TABLE visits (
    id           bigint PRIMARY KEY,
    path         text NOT NULL,
    milliseconds integer
);
