// The edge values of each type, as PostgreSQL's text. NULL is added to each list.

export interface Domain {
  /** The type that a signature asks for. */
  type: string;
  /** How a column is declared, or undefined for a type that only constants can have. */
  declaration: string | undefined;
  values: string[];
}

const words = (text: string) => text.split(' ');
const domain = (type: string, values: string[], declaration = type): Domain => ({
  type,
  declaration,
  values,
});

const integers = words('0 1 -1 2 3 -3 7 -7 10 31 64 100');
const floats = words('0 -0 1 -1 0.5 -0.5 2.5 0.29 -7.25 100 1e15 NaN Infinity -Infinity');
const texts = [
  '',
  ' ',
  'a',
  'b',
  'abc',
  'Hello, World',
  '  a b  ',
  'a,b,,c',
  'żółć ß',
  'ΟΔΟΣ İ',
  '日本😀',
  'it\'s \\ "%_"',
  'one\ntwo',
  '12',
  'aaa',
];
const shortTexts = ['', ' ', 'a', 'a ', 'A', 'abc', ' ab', 'żół', 'abcde', '12'];
const moments = [
  '1970-01-01 00:00:00',
  '1969-12-31 23:59:59.999999',
  '1925-05-05 05:05:05.5',
  '2000-02-29 12:00:00',
  '2021-01-03 00:00:00.000001',
  '2023-12-31 23:59:59',
  '2024-01-31 13:45:30.123456',
  '2024-03-10 02:30:00', // New York's clocks skip this time
  '2024-03-10 07:00:00',
  '2024-11-03 01:30:00', // and show this one twice
  '2024-11-03 05:30:00',
  '2024-12-30 18:00:00',
  '2150-06-15 12:30:00.25',
];
const documents = [
  ...words('null true 0 -1.5 "a" "" [] {} [1,2,3] ["a","b"] {"a":1}'),
  '[1, "a", null, [2], {"a": 1}]',
  '{"b": [1, {"c": null}], "a": {"b": "x"}, "abc": 19.90}',
  '{"é": "q\\"\\\\/\\n", "": false, "12": 9007199254740993}',
];

export const domains: Domain[] = [
  domain('boolean', words('true false')),
  domain('smallint', [...integers, '32767', '-32768']),
  domain('integer', [...integers, '2024', '2147483647', '-2147483648']),
  domain('bigint', [...integers, '5000000000', '9223372036854775807', '-9223372036854775808']),
  domain(
    'numeric',
    words('0 1 -1 0.5 -0.5 1.5 2.5 0.29 0.001 -7.125 10 100 999999999.999 -999999999.999'),
    'numeric(12, 3)',
  ),
  domain('numeric', words('0 1 -1 2.5 0.29 -7.125 0.0000000001 123456789012345678.9')),
  domain('real', [...floats, '3e38', '1e-30']),
  domain('double precision', [...floats, '1e300', '1e-300']),
  domain('text', texts),
  domain('character varying', shortTexts, 'varchar(8)'),
  domain('character', shortTexts, 'char(5)'),
  domain('citext', [...shortTexts, 'ABC', 'ŻÓŁ']),
  domain('bytea', [
    '\\x',
    '\\x00',
    '\\x61',
    '\\x616263',
    '\\xff00fe',
    '\\xc3a9',
    '\\x5c27',
    `\\x${'fb3e'.repeat(30)}`,
  ]),
  domain('date', [...new Set(moments.map((moment) => moment.slice(0, 10))), '2024-02-29']),
  domain('timestamp without time zone', moments),
  domain(
    'timestamp with time zone',
    moments.map((moment) => `${moment}+00`),
  ),
  domain(
    'time without time zone',
    words('00:00:00 00:00:00.000001 01:02:03 12:00:00 13:45:30.5 23:59:59.999999'),
  ),
  domain('interval', [
    '0',
    '1 day',
    '24 hours',
    '-1 day',
    '1 mon',
    '30 days',
    '1 year 2 mons 3 days 04:05:06.5',
    '-1 mons +2 days -03:00',
    '00:15',
    '-00:00:00.000001',
    '100:00:00',
    '-13 mons',
  ]),
  domain('uuid', [
    '00000000-0000-0000-0000-000000000000',
    '00000000-0000-0001-ffff-000000000000',
    '00000000-0000-0002-0000-000000000000',
    '018f3c1e-7a2b-7c3d-8e4f-5a6b7c8d9e0f',
    'c232ab00-9414-11ec-b3c8-9f6bdeced846',
    'ffffffff-ffff-4fff-bfff-ffffffffffff',
  ]),
  domain(
    'inet',
    words(
      '10.0.0.1 9.0.0.1 10.0.0.1/8 10.0.0.0/8 10.1.2.3/16 0.0.0.0/0 ::1 ::/0 ::ffff:10.0.0.1 2001:db8::/32 2001:db8:0:1::5/64',
    ),
  ),
  domain('cidr', words('10.0.0.0/8 10.0.0.1/32 2001:db8::/32 ::1/128')),
  domain('int4range', words('empty (,) [1,5) [5,8) [2,3) (,2) [0,)')),
  domain('int8range', words('empty [1,5000000000) [-1,1)')),
  domain('numrange', words('empty (,) [1,2] (1,2) [2,3) (2,) (,1] [1,1]')),
  domain('daterange', words('empty [2024-01-01,2024-03-01) [2024-02-29,) (,2024-01-01)')),
  domain('tsrange', words('empty [2024-01-01,2024-03-01] (2024-03-01,) (,2024-01-01)')),
  domain('tstzrange', words('empty [2024-01-01,2024-03-01] (2024-03-01,) (,2024-01-01)')),
  domain('json', documents),
  domain('jsonb', documents),
  domain('anyenum', words('sad calm happy'), 'mood'),
  domain('integer[]', words('{} {NULL} {1} {1,2,3} {3,NULL,1,1} {-7,0,2147483647}')),
  domain('bigint[]', words('{} {NULL} {1,2,3} {5000000000,NULL,-1}')),
  domain('double precision[]', words('{} {0.5} {0,0.25,1} {NULL,0.5}')),
  domain('text[]', [
    '{}',
    '{NULL}',
    '{a}',
    '{a,b}',
    '{b,1,c}',
    '{0}',
    '{-1}',
    '{"",NULL,"a b",é,"NULL","q\\"\\\\"}',
  ]),
  { type: 'jsonpath', declaration: undefined, values: words('$ $.a $.a.b $[0] $[*] $.b[1].c $.*') },
];

export const preamble = `CREATE EXTENSION citext;
CREATE EXTENSION fuzzystrmatch;
CREATE EXTENSION pgcrypto;
CREATE EXTENSION "uuid-ossp";
CREATE EXTENSION intarray;
-- Its operators would hide the built-in ones, which take NULL elements.
UPDATE pg_operator SET oprname = '#' || oprname WHERE oprcode::text LIKE '\\_int\\_%' AND oprname IN ('@>', '<@', '&&');
CREATE TYPE mood AS ENUM ('sad', 'calm', 'happy');
`;

/** What the samples of dictget name. */
export const sampleDictionary =
  "CREATE DICTIONARY words (id UInt64, word String DEFAULT 'none') PRIMARY KEY id SOURCE(NULL()) LAYOUT(FLAT()) LIFETIME(0)";

/** Modifiers that make a cast round, cut, pad or raise. */
export const modifiedTypes = [
  'numeric(5, 2)',
  'numeric(3)',
  'varchar(2)',
  'char(3)',
  'timestamp(0)',
  'timestamptz(3)',
];

/** What each polymorphic type stands for, in turn. */
export const polymorphicElements = ['integer', 'text', 'numeric', 'double precision', 'date'];
