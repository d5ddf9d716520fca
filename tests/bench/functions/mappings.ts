// The benchmark's table, and each mapping beside ClickHouse's nearest plain function.
// The plain one often gives another answer: that is why the mapping is not the plain one.

export const schema = `CREATE TABLE t (
  id bigint PRIMARY KEY, g integer NOT NULL, i integer, price numeric(12, 2), f double precision,
  s text, digits text, d date, ts timestamptz, later timestamptz, ints integer[] NOT NULL, doc jsonb
)`;

export const fill = (rows: number) => `INSERT INTO t
  WITH cityHash64(number) AS h, toDateTime64('2020-01-01', 6, 'UTC') + toIntervalSecond(h % 150000000) AS moment
  SELECT number, h % 1000, h % 100000 + 1, toDecimal64(h % 1000000 + 1, 2) / 100, (h % 100000 + 1) / 7,
    concat(['Order', 'Żółta łódź', 'invoice'][h % 3 + 1], '-', toString(h % 100000), ' for user', toString(h % 977), '@example.com'),
    toString(h % 100000), toDate32(moment), moment, moment + toIntervalSecond(h % 9000000),
    arrayMap(k -> bitShiftRight(h, k) % 50, range(h % 8 + 1)),
    concat('{"n": ', toString(h % 1000), ', "tags": ["a", "b"], "user": {"name": "user', toString(h % 977), '"}}')
  FROM numbers(${rows})`;

/** PostgreSQL's expression, then ClickHouse's. */
type Pair = [string, string];

export const families: Record<string, Pair[]> = {
  numbers: [
    ['i / (g + 1)', 'intDiv(i, g + 1)'],
    ['price * (1 - 0.05)', 'price * 0.95'],
    ['price / i', 'price / i'],
    ['round(price / i, 2)', 'round(price / i, 2)'],
    ['f * f', 'f * f'],
    ['sqrt(f)', 'sqrt(f)'],
    ['price::integer', 'toInt32(price)'],
    ['round(f::numeric, 2)', 'round(toDecimal64(f, 6), 2)'],
    ['digits::integer', 'toInt32(digits)'],
    ['digits::numeric', 'toDecimal128(digits, 10)'],
    ['digits::float8', 'toFloat64(digits)'],
    ['price::text', 'toString(price)'],
    ['f::text', 'toString(f)'],
    ['(price / i)::text', 'toString(price / i)'],
  ],
  text: [
    ['length(s)', 'lengthUTF8(s)'],
    ['lower(s)', 'lowerUTF8(s)'],
    ['substr(s, 3, 8)', 'substringUTF8(s, 3, 8)'],
    ["split_part(s, '-', 2)", "splitByChar('-', assumeNotNull(s))[2]"],
    ["s LIKE '%user1%'", "s LIKE '%user1%'"],
    ["s ILIKE '%ORDER%'", "s ILIKE '%ORDER%'"],
    ['trim(s)', 'trimBoth(s)'],
    ["lpad(digits, 8, '0')", "leftPadUTF8(digits, 8, '0')"],
    ['initcap(s)', 'initcapUTF8(s)'],
  ],
  regex: [
    ["s ~ '-[0-9]+5 '", "match(s, '-[0-9]+5 ')"],
    ["substring(s FROM '@(.*)$')", "extract(s, '@(.*)$')"],
    ["regexp_replace(s, '\\d+', '#', 'g')", "replaceRegexpAll(s, '\\\\d+', '#')"],
    [
      "regexp_match(s, '([a-z]+)@([a-z]+)')",
      "extractGroups(assumeNotNull(s), '([a-z]+)@([a-z]+)')",
    ],
  ],
  time: [
    ["date_trunc('month', ts)", 'toStartOfMonth(ts)'],
    ["date_trunc('hour', ts)", 'toStartOfHour(ts)'],
    ['extract(year FROM d)', 'toYear(d)'],
    ["ts + interval '1 month'", 'addMonths(ts, 1)'],
    ['extract(epoch FROM later - ts)', "dateDiff('microsecond', ts, later)"],
    [
      "ts AT TIME ZONE 'America/New_York'",
      "toDateTime64(toString(ts, 'America/New_York'), 6, 'UTC')",
    ],
    ["to_char(ts, 'YYYY-MM-DD HH24:MI')", "formatDateTime(ts, '%F %R')"],
    ['later - ts', "formatReadableTimeDelta(dateDiff('second', ts, later))"],
  ],
  arrays: [
    ['ints[2]', 'ints[2]'],
    ['7 = ANY (ints)', 'has(ints, 7)'],
    ['ints @> ARRAY[1, 2]', 'hasAll(ints, [1, 2])'],
    ['ints[2:4]', 'arraySlice(ints, 2, 3)'],
    ["array_to_string(ints, ',')", "arrayStringConcat(ints, ',')"],
  ],
  JSON: [
    ["doc ->> 'n'", "JSONExtractString(doc, 'n')"],
    ["doc -> 'user' ->> 'name'", "JSONExtractString(doc, 'user', 'name')"],
    ["(doc ->> 'n')::integer", "JSONExtractInt(doc, 'n')"],
    ["doc ? 'tags'", "JSONHas(doc, 'tags')"],
    [`doc @> '{"n": 7}'`, "JSONExtractInt(doc, 'n') = 7"],
    ["json_build_object('i', i, 's', s)", "toJSONString(map('i', toString(i), 's', s))"],
  ],
  aggregates: [
    ['sum(price)', 'sum(price)'],
    ['sum(id)', 'sum(id)'],
    ['round(avg(price), 2)', 'round(avg(price), 2)'],
    ['min(f)', 'min(f)'],
    ['count(DISTINCT i)', 'uniqExact(i)'],
    ['stddev(f)', 'stddevSamp(f)'],
    ['corr(f, i)', 'corr(f, i)'],
    ['percentile_cont(0.5) WITHIN GROUP (ORDER BY f)', 'quantileExactInclusive(0.5)(f)'],
    ['percentile_disc(0.5) WITHIN GROUP (ORDER BY i)', 'quantileExact(0.5)(i)'],
    [
      "string_agg(digits, ',' ORDER BY id)",
      "arrayStringConcat(arraySort(groupArray(digits)), ',')",
    ],
  ],
};
