-- to_char, to_date, to_timestamp and to_number.
-- fixture: time

-- name: one-call
SELECT id, to_char(ts, 'YYYY-MM-DD HH24:MI:SS') AS v1, to_char(d, 'Dy, DD Mon YYYY') AS v2,
    to_char(tz, 'FMMonth "100%" TZ') AS v3 FROM moments;
----
SELECT
    id,
    formatDateTime(ts, '%Y-%m-%d %H:%i:%S') AS v1,
    formatDateTime(d, '%a, %d %b %Y', 'UTC') AS v2,
    concat(formatDateTime(tz, '%M 100%% '), 'UTC') AS v3
FROM moments
SETTINGS formatdatetime_parsedatetime_m_is_month_name = 1

-- name: names-and-ordinals
SELECT id, to_char(d, 'Month|DAY|dy|FMDDth|RM|Y,YYY|IYYY-IW-ID') AS v1,
    to_char(ts, 'FMHH12:MI a.m. MS FF2 SSSS') AS v2, to_char(d, '"Q\""Q') AS v3 FROM moments;
----
SELECT
    id,
    concat(rightPad(formatDateTime(d, '%M', 'UTC'), 9), '|', rightPad(upper(formatDateTime(d, '%W', 'UTC')), 9), '|', lower(formatDateTime(d, '%a', 'UTC')), '|', concat(toString(toDayOfMonth(d)), transform(if(toDayOfMonth(d) % 100 < 20, toDayOfMonth(d) % 100, toDayOfMonth(d) % 10), [1, 2, 3], ['st', 'nd', 'rd'], 'th')), '|', rightPad(['I', 'II', 'III', 'IV', 'V', 'VI', 'VII', 'VIII', 'IX', 'X', 'XI', 'XII'][toMonth(d)], 4), '|', printf('%d,%03d', intDiv(toYear(d), 1000), toYear(d) % 1000), formatDateTime(d, '|%G-%V-%u', 'UTC')) AS v1,
    concat(toString((toHour(ts) + 11) % 12 + 1), formatDateTime(ts, ':%i '), if(toHour(ts) >= 12, 'p.m.', 'a.m.'), ' ', printf('%03d', intDiv(toInt64(positiveModulo(toUnixTimestamp64Micro(ts), 1000000)), 1000)), ' ', printf('%02d', intDiv(toInt64(positiveModulo(toUnixTimestamp64Micro(ts), 1000000)), 10000)), ' ', toString(toHour(ts) * 3600 + toMinute(ts) * 60 + toSecond(ts))) AS v2,
    formatDateTime(d, 'Q"%Q', 'UTC') AS v3
FROM moments
SETTINGS formatdatetime_parsedatetime_m_is_month_name = 1

-- name: localised-names
-- expect: refused
SELECT to_char(d, 'TMMonth') FROM moments;
----
split at 7..28: the format pattern TM depends on the server's lc_time

-- name: intervals-and-times
SELECT id, to_char(span, 'YYYY MM DD HH24:MI:SS.MS') AS v1, to_char(tm, 'HH12:MI AM') AS v2,
    to_char(ts - d, 'DD "days" HH24') AS v3 FROM moments;
----
SELECT
    id,
    if(span IS NULL, NULL, concat(if(intDiv((toInt64OrZero(extract((if(throwIf(ifNull(endsWith(span, 'infinity'), false), 'infinite intervals are not supported'), NULL, span) AS _1), '(-?\\d+) year')) * 12 + toInt64OrZero(extract(_1, '(-?\\d+) mon')) AS _2), 12) < 0, printf('%05d', (intDiv(_2, 12) AS _3)), printf('%04d', _3)), ' ', if((_2 % 12 AS _4) < 0, printf('%03d', _4), printf('%02d', _4)), ' ', printf('%02d', toInt64OrZero(extract(_1, '(-?\\d+) day'))), ' ', if((intDiv((if(match(_1, '-\\d+:'), -1, 1) * (toInt64OrZero(extract(_1, '(\\d+):')) * 3600000000 + toInt64OrZero(extract(_1, ':(\\d+)')) * 60000000 + toInt64(toDecimal64OrZero(extract(_1, ':\\d+:([\\d.]+)'), 6) * 1000000)) AS _5), 3600000000) AS _6) < 0, printf('%03d', _6), printf('%02d', _6)), ':', if((intDiv(_5, 60000000) % 60 AS _7) < 0, printf('%03d', _7), printf('%02d', _7)), ':', if((intDiv(_5, 1000000) % 60 AS _8) < 0, printf('%03d', _8), printf('%02d', _8)), '.', printf('%03d', intDiv(toInt64(_5 % 1000000), 1000)))) AS v1,
    if(toInt64OrZero(left(tm, 2)) * 3600000000 + toInt64OrZero(substring(tm, 4, 2)) * 60000000 + toInt64(toDecimal64OrZero(substring(tm, 7), 6) * 1000000) IS NULL, NULL, concat(if(intDiv((toInt64OrZero(left(tm, 2)) * 3600000000 + toInt64OrZero(substring(tm, 4, 2)) * 60000000 + toInt64(toDecimal64OrZero(substring(tm, 7), 6) * 1000000) AS _9), 3600000000) < 0, printf('%03d', (if((intDiv(_9, 3600000000) % 12 AS _10) = 0, 12, _10) AS _11)), printf('%02d', _11)), ':', if((intDiv(_9, 60000000) % 60 AS _12) < 0, printf('%03d', _12), printf('%02d', _12)), ' ', if(intDiv(_9, 3600000000) % 24 >= 12, 'PM', 'AM'))) AS v2,
    if(toUnixTimestamp64Micro(ts) - (toUnixTimestamp64Micro(toDateTime64(d, 6, 'UTC')) AS _13) IS NULL, NULL, concat(printf('%02d', intDiv((toUnixTimestamp64Micro(ts) - _13 AS _14), 86400000000)), ' days ', if((intDiv(toInt64(_14 % toInt64(86400000000)), 3600000000) AS _15) < 0, printf('%03d', _15), printf('%02d', _15)))) AS v3
FROM moments
SETTINGS short_circuit_function_evaluation = 'enable'

-- name: interval-has-no-month-name
-- expect: invalid
SELECT to_char(span, 'Mon') FROM moments;
----
error 22007 at 7..27: invalid format specification for an interval value

-- name: read-back
SELECT id, to_date(to_char(d, 'DD Mon YYYY'), 'DD-MON-YYYY') AS v1,
    to_date(to_char(d, 'YYMMDD'), 'YYMMDD') AS v2,
    to_date(to_char(d, 'IYYY IW ID'), 'IYYY IW ID') AS v3,
    to_date(to_char(d, 'YYYY/DDD'), 'YYYY DDD') AS v4, to_date(to_char(d, 'J'), 'J') AS v5,
    to_date(to_char(d, 'YYYY'), 'YYYY-MM-DD') AS v6 FROM moments;
----
SELECT
    id,
    if(formatDateTime(d, '%d %b %Y', 'UTC') IS NULL, NULL, if(throwIf(ifNull(formatDateTime(d, '%d %b %Y', 'UTC') IS NOT NULL AND (NOT match(arrayStringConcat((extractGroups(lower(ifNull(formatDateTime(d, '%d %b %Y', 'UTC'), '')), '(?s)^\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)') AS _1), ';'), '^(\\d{1,9})?;(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)?;(\\d{1,9})?$') OR ((toInt32OrZero(_1[3]) AS _2) NOT BETWEEN 1 AND 9999) OR ((greatest(indexOf(['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'], left(_1[2], 3)), 1) AS _3) NOT BETWEEN 1 AND 12) OR toDayOfMonth((addMonths(toDate32('2000-01-01'), (_2 - 2000) * 12 + (_3 - 1)) + ((greatest(toInt32OrZero(_1[1]), 1) AS _4) - 1) AS _5)) != _4), false), 'date/time field value does not fit the format, or is out of range'), NULL, _5)) AS v1,
    if(formatDateTime(d, '%y%m%d', 'UTC') IS NULL, NULL, if(throwIf(ifNull(formatDateTime(d, '%y%m%d', 'UTC') IS NOT NULL AND (NOT match(arrayStringConcat((extractGroups(lower(ifNull(formatDateTime(d, '%y%m%d', 'UTC'), '')), '(?s)^\\s*(\\d{2}|.*)\\s*(\\d{2}|.*)\\s*(\\d+|.*)') AS _6), ';'), '^(\\d{2})?;(\\d{2})?;(\\d{1,9})?$') OR (((toInt32OrZero(_6[1]) AS _7) + multiIf(length(_6[1]) NOT BETWEEN 1 AND 3, 0, _7 < 70, 2000, _7 < 100, 1900, _7 < 520, 2000, 1000) AS _8) NOT BETWEEN 1 AND 9999) OR ((greatest(toInt32OrZero(_6[2]), 1) AS _9) NOT BETWEEN 1 AND 12) OR toDayOfMonth((addMonths(toDate32('2000-01-01'), (_8 - 2000) * 12 + (_9 - 1)) + ((greatest(toInt32OrZero(_6[3]), 1) AS _10) - 1) AS _11)) != _10), false), 'date/time field value does not fit the format, or is out of range'), NULL, _11)) AS v2,
    if(formatDateTime(d, '%G %V %u', 'UTC') IS NULL, NULL, (if(throwIf(ifNull(formatDateTime(d, '%G %V %u', 'UTC') IS NOT NULL AND (NOT match(arrayStringConcat((extractGroups(lower(ifNull(formatDateTime(d, '%G %V %u', 'UTC'), '')), '(?s)^\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)') AS _12), ';'), '^(\\d{1,9})?;(\\d{1,9})?;(\\d{1,9})?$') OR toInt32OrZero((_12[2] AS _13)) > 999 OR ((toInt32OrZero(_12[1]) AS _14) NOT BETWEEN 1 AND 9999)), false), 'date/time field value does not fit the format, or is out of range'), NULL, addMonths(toDate32('2000-01-01'), (_14 - 2000) * 12) + 3) AS _15) + if(toInt32OrZero(_12[2]) = 0, -3, 1 - toDayOfWeek(_15) + ((greatest(toInt32OrZero(_13), 1) - 1) * 7 + multiIf(empty(_12[3]), 0, (toInt32OrZero(_12[3]) AS _16) BETWEEN 1 AND 6, _16 - 1, 6)))) AS v3,
    if((formatDateTime(toDateTime64(d, 6, 'UTC'), '%Y/%j') AS _17) IS NULL, NULL, if(throwIf(ifNull(_17 IS NOT NULL AND (NOT match(arrayStringConcat((extractGroups(lower(ifNull(_17, '')), '(?s)^\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)') AS _18), ';'), '^(\\d{1,9})?;(\\d{1,9})?$') OR toInt32OrZero((_18[2] AS _19)) > 366 OR ((greatest(toInt32OrZero(_19), 1) - 1 AS _20) = 365 AND NOT ((toInt32OrZero(_18[1]) AS _21) % 4 = 0 AND (_21 % 100 != 0 OR _21 % 400 = 0))) OR (_21 NOT BETWEEN 1 AND 9999)), false), 'date/time field value does not fit the format, or is out of range'), NULL, addMonths(toDate32('2000-01-01'), (_21 - 2000) * 12)) + _20) AS v4,
    if((if(toDateTime64(d, 6, 'UTC') IS NULL, NULL, toString(toInt32(toDate32(d)) + 2440588)) AS _22) IS NULL, NULL, if(throwIf(ifNull((_22 IS NOT NULL AS _23) AND NOT match(arrayStringConcat((extractGroups(lower(ifNull(_22, '')), '(?s)^\\s*(\\d+|.*)') AS _24), ';'), '^(\\d{1,9})?$'), false), 'date/time field value does not fit the format, or is out of range'), NULL, if(throwIf(ifNull(toInt32(toDate32('1970-01-01')) + (if(_23, toInt32OrZero(_24[1]) - 2440588, 0) AS _25) NOT BETWEEN -719162 AND 2932896, false), 'date out of range: ClickHouse has the years 1 to 9999'), NULL, toDate32('1970-01-01') + _25))) AS v5,
    if(formatDateTime(d, '%Y', 'UTC') IS NULL, NULL, if(throwIf(ifNull(formatDateTime(d, '%Y', 'UTC') IS NOT NULL AND (NOT match(arrayStringConcat((extractGroups(lower(ifNull(formatDateTime(d, '%Y', 'UTC'), '')), '(?s)^\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)') AS _26), ';'), '^(\\d{1,9})?;(\\d{1,9})?;(\\d{1,9})?$') OR ((toInt32OrZero(_26[1]) AS _27) NOT BETWEEN 1 AND 9999) OR ((greatest(toInt32OrZero(_26[2]), 1) AS _28) NOT BETWEEN 1 AND 12) OR toDayOfMonth((addMonths(toDate32('2000-01-01'), (_27 - 2000) * 12 + (_28 - 1)) + ((greatest(toInt32OrZero(_26[3]), 1) AS _29) - 1) AS _30)) != _29), false), 'date/time field value does not fit the format, or is out of range'), NULL, _30)) AS v6
FROM moments
SETTINGS short_circuit_function_evaluation = 'enable'

-- name: read-back-times
-- options: {"timeZone": "America/New_York"}
SELECT id,
    to_timestamp(to_char(ts, 'FMMM/FMDD/YYYY FMHH12:MI:SS.MS pm'), 'MM/DD/YYYY HH12:MI:SS.MS AM') AS v1,
    to_timestamp(to_char(tz, 'YYYY-MM-DD"T"HH24:MI:SS.USOF'), 'YYYY-MM-DD"T"HH24:MI:SS.USOF') AS v2,
    to_timestamp(d || ' 10 -03:30', 'YYYY-MM-DD HH24 TZH:TZM') AS v3 FROM moments;
----
SELECT
    id,
    if((concat(toString(toMonth(ts)), '/', toString(toDayOfMonth(ts)), formatDateTime(ts, '/%Y '), toString((toHour(ts) + 11) % 12 + 1), formatDateTime(ts, ':%i:%S.'), printf('%03d', intDiv(toInt64(positiveModulo(toUnixTimestamp64Micro(ts), 1000000)), 1000)), ' ', if(toHour(ts) >= 12, 'pm', 'am')) AS _1) IS NULL, NULL, subtractSeconds((addMicroseconds(toDateTime64(if(throwIf(ifNull(_1 IS NOT NULL AND (NOT match(arrayStringConcat((extractGroups(lower(ifNull(_1, '')), '(?s)^\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*([ap]m|.*)') AS _2), ';'), '^(\\d{1,9})?;(\\d{1,9})?;(\\d{1,9})?;(\\d{1,9})?;(\\d{1,9})?;(\\d{1,9})?;(\\d{1,9})?;([ap]m)?$') OR if((notEmpty(_2[4]) AS _3), (toInt32OrZero(_2[4]) AS _4) NOT BETWEEN 1 AND 12, _4 > 23) OR toInt32OrZero((_2[5] AS _5)) > 59 OR toInt32OrZero((_2[6] AS _6)) > 59 OR (toInt32OrZero(rightPad((_2[7] AS _7), greatest(length(_7), 3), '0')) AS _8) * 1000 > 999999 OR ((toInt32OrZero(_2[3]) AS _9) NOT BETWEEN 1 AND 9999) OR ((greatest(toInt32OrZero(_2[1]), 1) AS _10) NOT BETWEEN 1 AND 12) OR toDayOfMonth((addMonths(toDate32('2000-01-01'), (_9 - 2000) * 12 + (_10 - 1)) + ((greatest(toInt32OrZero(_2[2]), 1) AS _11) - 1) AS _12)) != _11), false), 'date/time field value does not fit the format, or is out of range'), NULL, _12), 6, 'UTC'), ((if(_3, _4 % 12, _4) + 12 * startsWith(_2[8], 'p')) * 3600 + toInt32OrZero(_5) * 60 + toInt32OrZero(_6)) * 1000000 + _8 * 1000) AS _13), (timeZoneOffset(toTimeZone(toStartOfSecond(subtractSeconds(_13, (timeZoneOffset(toTimeZone(toStartOfSecond(addDays(_13, 1)), 'America/New_York')) + 43200) % 86400 - 43200)), 'America/New_York')) + 43200) % 86400 - 43200)) AS v1,
    if((concat(formatDateTime(addSeconds(tz, (timeZoneOffset(toTimeZone(toStartOfSecond(tz), 'America/New_York')) + 43200) % 86400 - 43200), '%Y-%m-%dT%H:%i:%S.%f'), concat(concat(if(((timeZoneOffset(toTimeZone(toStartOfSecond(tz), 'America/New_York')) + 43200) % 86400 - 43200 AS _14) < 0, '-', '+'), printf('%02d', intDiv(abs(_14), 3600))), if(_14 % 3600 = 0, '', concat(':', printf('%02d', intDiv(abs(_14), 60) % 60))))) AS _15) IS NULL, NULL, if(empty((extractGroups(lower(ifNull(_15, '')), '(?s)^\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)(?:\\s+|.?)\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)\\s*([-+]?\\d+(?::\\d+)?|.*)') AS _16)[8]), subtractSeconds((addMicroseconds(toDateTime64(if(throwIf(ifNull(_15 IS NOT NULL AND (NOT match(arrayStringConcat(_16, ';'), '^(\\d{1,9})?;(\\d{1,9})?;(\\d{1,9})?;(\\d{1,9})?;(\\d{1,9})?;(\\d{1,9})?;(\\d{1,9})?;([-+]?\\d+(?::\\d+)?)?$') OR toInt32OrZero((_16[4] AS _17)) > 23 OR toInt32OrZero((_16[5] AS _18)) > 59 OR toInt32OrZero((_16[6] AS _19)) > 59 OR toInt32OrZero(rightPad((_16[7] AS _20), greatest(length(_20), 6), '0')) > 999999 OR ((toInt32OrZero(_16[1]) AS _21) NOT BETWEEN 1 AND 9999) OR ((greatest(toInt32OrZero(_16[2]), 1) AS _22) NOT BETWEEN 1 AND 12) OR toDayOfMonth((addMonths(toDate32('2000-01-01'), (_21 - 2000) * 12 + (_22 - 1)) + ((greatest(toInt32OrZero(_16[3]), 1) AS _23) - 1) AS _24)) != _23), false), 'date/time field value does not fit the format, or is out of range'), NULL, _24), 6, 'UTC'), (toInt32OrZero(_17) * 3600 + toInt32OrZero(_18) * 60 + toInt32OrZero(_19)) * 1000000 + toInt32OrZero(rightPad(_20, greatest(length(_20), 6), '0'))) AS _25), (timeZoneOffset(toTimeZone(toStartOfSecond(subtractSeconds(_25, (timeZoneOffset(toTimeZone(toStartOfSecond(addDays(_25, 1)), 'America/New_York')) + 43200) % 86400 - 43200)), 'America/New_York')) + 43200) % 86400 - 43200), addMicroseconds(_25, -(if(throwIf(abs((if(startsWith((_16[8] AS _26), '-'), -1, 1) * (toInt32OrZero((extractGroups(_26, '(\\d\\d?):?(?:(\\d\\d)(?::(\\d\\d))?)?$') AS _27)[1]) * 3600 + toInt32OrZero(_27[2]) * 60 + toInt32OrZero(_27[3])) AS _28)) >= 57600, 'time zone displacement out of range'), NULL, _28) * 1000000)))) AS v2,
    if(toString(d) || ' 10 -03:30' IS NULL, NULL, if(empty((extractGroups(lower(ifNull(toString(d) || ' 10 -03:30', '')), '(?s)^\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)\\s*\\s*([-+]?\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)') AS _29)[5]), subtractSeconds((addMicroseconds(toDateTime64(if(throwIf(ifNull(toString(d) || ' 10 -03:30' IS NOT NULL AND (NOT match(arrayStringConcat(_29, ';'), '^(\\d{1,9})?;(\\d{1,9})?;(\\d{1,9})?;(\\d{1,9})?;([-+]?\\d+)?;(\\d{1,9})?$') OR toInt32OrZero((_29[4] AS _30)) > 23 OR ((toInt32OrZero(_29[1]) AS _31) NOT BETWEEN 1 AND 9999) OR ((greatest(toInt32OrZero(_29[2]), 1) AS _32) NOT BETWEEN 1 AND 12) OR toDayOfMonth((addMonths(toDate32('2000-01-01'), (_31 - 2000) * 12 + (_32 - 1)) + ((greatest(toInt32OrZero(_29[3]), 1) AS _33) - 1) AS _34)) != _33), false), 'date/time field value does not fit the format, or is out of range'), NULL, _34), 6, 'UTC'), toInt32OrZero(_30) * 3600 * 1000000) AS _35), (timeZoneOffset(toTimeZone(toStartOfSecond(subtractSeconds(_35, (timeZoneOffset(toTimeZone(toStartOfSecond(addDays(_35, 1)), 'America/New_York')) + 43200) % 86400 - 43200)), 'America/New_York')) + 43200) % 86400 - 43200), addMicroseconds(_35, -(if(throwIf(abs((if(startsWith((concat(_29[5], ':', leftPad(_29[6], 2, '0')) AS _36), '-'), -1, 1) * (toInt32OrZero((extractGroups(_36, '(\\d\\d?):?(?:(\\d\\d)(?::(\\d\\d))?)?$') AS _37)[1]) * 3600 + toInt32OrZero(_37[2]) * 60 + toInt32OrZero(_37[3])) AS _38)) >= 57600, 'time zone displacement out of range'), NULL, _38) * 1000000)))) AS v3
FROM moments
SETTINGS short_circuit_function_evaluation = 'enable'

-- name: constant-is-read-here
SELECT to_date('29.02.2024', 'DD.MM.YYYY') AS a,
    to_timestamp('2024-02-29 13:05', 'YYYY-MM-DD HH24:MI') AS b;
----
SELECT toDate32('2024-02-29') AS a, toDateTime64('2024-02-29 13:05:00', 6, 'UTC') AS b

-- name: no-such-day
-- expect: raises
SELECT to_date('30.' || id || '.2024', 'DD.MM.YYYY') FROM moments;
----
SELECT if(throwIf(NOT match(arrayStringConcat((extractGroups(lower('30.' || toString(id) || '.2024'), '(?s)^\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)') AS _1), ';'), '^(\\d{1,9})?;(\\d{1,9})?;(\\d{1,9})?$') OR ((toInt32OrZero(_1[3]) AS _2) NOT BETWEEN 1 AND 9999) OR ((greatest(toInt32OrZero(_1[2]), 1) AS _3) NOT BETWEEN 1 AND 12) OR toDayOfMonth((addMonths(toDate32('2000-01-01'), (_2 - 2000) * 12 + (_3 - 1)) + ((greatest(toInt32OrZero(_1[1]), 1) AS _4) - 1) AS _5)) != _4, 'date/time field value does not fit the format, or is out of range'), NULL, _5) AS to_date
FROM moments

-- name: letters-for-digits
-- expect: raises
SELECT to_date('2024-x' || id, 'YYYY-MM') FROM moments;
----
SELECT if(throwIf(NOT match(arrayStringConcat((extractGroups(lower('2024-x' || toString(id)), '(?s)^\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)') AS _1), ';'), '^(\\d{1,9})?;(\\d{1,9})?$') OR ((toInt32OrZero(_1[1]) AS _2) NOT BETWEEN 1 AND 9999) OR ((greatest(toInt32OrZero(_1[2]), 1) AS _3) NOT BETWEEN 1 AND 12), 'date/time field value does not fit the format, or is out of range'), NULL, addMonths(toDate32('2000-01-01'), (_2 - 2000) * 12 + (_3 - 1))) AS to_date
FROM moments

-- name: numbers
SELECT id, to_char(x, '999,999.99') AS v1, to_char(x, 'FM999,990.00') AS v2,
    to_char(x, 'FM9999.99') AS v3, to_char(i, '0000') AS v4, to_char(x, '.99') AS v5,
    to_char(x, '$9G999D9') AS v6, to_char(i, '000-0000') AS v7, to_char(i, '9 999') AS v8
FROM amounts;
----
SELECT
    id,
    if(x IS NULL, NULL, leftPadUTF8(concat(if(round(x, 2) < 0, '-', ' '), if(match(toDecimalString(abs(round(x, 2)), 2), '^\\d{7}'), '###,###.##', replaceRegexpAll(concat(substring((leftPad(toDecimalString(abs(round(x, 2)), 2), 9, '0') AS _1), 1, 3), ',', substring(_1, 4)), '^[0, ]*([^.]{0})', '\\1'))), 11)) AS v1,
    if(x IS NULL, NULL, concat(if(round(x, 2) < 0, '-', ''), if(match(toDecimalString(abs(round(x, 2)), 2), '^\\d{7}'), '###,###.##', replaceRegexpAll(concat(substring((leftPad(toDecimalString(abs(round(x, 2)), 2), 9, '0') AS _2), 1, 3), ',', substring(_2, 4)), '^[0, ]*([^.]{1})', '\\1')))) AS v2,
    if(x IS NULL, NULL, concat(if(round(x, 2) < 0, '-', ''), if(match(toDecimalString(abs(round(x, 2)), 2), '^\\d{5}'), '####.##', replaceRegexpAll(replaceRegexpAll(replaceRegexpAll(leftPad(toDecimalString(abs(round(x, 2)), 2), 7, '0'), '^[0, ]*([^.]{0})', '\\1'), '([.]\\d{0,}?)0*$', '\\1'), '^[.]$', '0.')))) AS v3,
    if(i IS NULL, NULL, leftPadUTF8(concat(if(i < 0, '-', ' '), if(match(toString(abs(i)), '^\\d{5}'), '####', leftPad(toString(abs(i)), 4, '0'))), 5)) AS v4,
    if(x IS NULL, NULL, leftPadUTF8(concat(if(round(x, 2) < 0, '-', ' '), if(match(toDecimalString(abs(round(x, 2)), 2), '^\\d{1}'), '.##', leftPad(toDecimalString(abs(round(x, 2)), 2), 3, '0'))), 4)) AS v5,
    if(x IS NULL, NULL, concat('$', leftPadUTF8(concat(if(round(x, 1) < 0, '-', ' '), if(match(toDecimalString(abs(round(x, 1)), 1), '^\\d{5}'), '#,###.#', replaceRegexpAll(concat(substring((leftPad(toDecimalString(abs(round(x, 1)), 1), 6, '0') AS _3), 1, 1), ',', substring(_3, 2)), '^[0, ]*([^.]{0})', '\\1'))), 8))) AS v6,
    if(i IS NULL, NULL, leftPadUTF8(concat(if(i < 0, '-', ' '), if(match(toString(abs(i)), '^\\d{8}'), '###-####', concat(substring(leftPad(toString(abs(i)), 7, '0'), 1, 3), '-', substring(leftPad(toString(abs(i)), 7, '0'), 4)))), 9)) AS v7,
    if(i IS NULL, NULL, leftPadUTF8(concat(if(i < 0, '-', ' '), if(match(toString(abs(i)), '^\\d{5}'), '# ###', replaceRegexpAll(concat(substring(leftPad(toString(abs(i)), 4, '0'), 1, 1), ' ', substring(leftPad(toString(abs(i)), 4, '0'), 2)), '^[0, ]*([^.]{1})', '\\1'))), 6)) AS v8
FROM amounts

-- name: signs
SELECT id, to_char(x, 'S9999.9') AS v1, to_char(x, '9999.9S') AS v2, to_char(x, 'MI9999') AS v3,
    to_char(x, 'FM9999MI') AS v4, to_char(x, 'SG9990.0') AS v5, to_char(x, '9999PR') AS v6,
    to_char(x, 'FM9999.99PR') AS v7, to_char(x, 'PL9999') AS v8 FROM amounts;
----
SELECT
    id,
    if(x IS NULL, NULL, leftPadUTF8(concat(if(round(x, 1) < 0, '-', '+'), if(match(toDecimalString(abs(round(x, 1)), 1), '^\\d{5}'), '####.#', replaceRegexpAll(leftPad(toDecimalString(abs(round(x, 1)), 1), 6, '0'), '^[0, ]*([^.]{0})', '\\1'))), 7)) AS v1,
    if(x IS NULL, NULL, concat(leftPadUTF8(if(match(toDecimalString(abs(round(x, 1)), 1), '^\\d{5}'), '####.#', replaceRegexpAll(leftPad(toDecimalString(abs(round(x, 1)), 1), 6, '0'), '^[0, ]*([^.]{0})', '\\1')), 6), if(round(x, 1) < 0, '-', '+'))) AS v2,
    if(x IS NULL, NULL, concat(if(round(x) < 0, '-', ' '), leftPadUTF8(if(match(toString(abs(toInt256(round(x)))), '^\\d{5}'), '####', replaceRegexpAll(leftPad(toString(abs(toInt256(round(x)))), 4, '0'), '^[0, ]*([^.]{1})', '\\1')), 4))) AS v3,
    if(x IS NULL, NULL, concat(if(match(toString(abs(toInt256(round(x)))), '^\\d{5}'), '####', replaceRegexpAll(leftPad(toString(abs(toInt256(round(x)))), 4, '0'), '^[0, ]*([^.]{1})', '\\1')), if(round(x) < 0, '-', ''))) AS v4,
    if(x IS NULL, NULL, concat(if(round(x, 1) < 0, '-', '+'), leftPadUTF8(if(match(toDecimalString(abs(round(x, 1)), 1), '^\\d{5}'), '####.#', replaceRegexpAll(leftPad(toDecimalString(abs(round(x, 1)), 1), 6, '0'), '^[0, ]*([^.]{1})', '\\1')), 6))) AS v5,
    if(x IS NULL, NULL, concat(leftPadUTF8(concat(if(round(x) < 0, '<', ' '), if(match(toString(abs(toInt256(round(x)))), '^\\d{5}'), '####', replaceRegexpAll(leftPad(toString(abs(toInt256(round(x)))), 4, '0'), '^[0, ]*([^.]{1})', '\\1'))), 5), if(round(x) < 0, '>', ' '))) AS v6,
    if(x IS NULL, NULL, concat(concat(if(round(x, 2) < 0, '<', ''), if(match(toDecimalString(abs(round(x, 2)), 2), '^\\d{5}'), '####.##', replaceRegexpAll(replaceRegexpAll(replaceRegexpAll(leftPad(toDecimalString(abs(round(x, 2)), 2), 7, '0'), '^[0, ]*([^.]{0})', '\\1'), '([.]\\d{0,}?)0*$', '\\1'), '^[.]$', '0.'))), if(round(x, 2) < 0, '>', ''))) AS v7,
    if(x IS NULL, NULL, concat(if(round(x) < 0, ' ', '+'), leftPadUTF8(concat(if(round(x) < 0, '-', ' '), if(match(toString(abs(toInt256(round(x)))), '^\\d{5}'), '####', replaceRegexpAll(leftPad(toString(abs(toInt256(round(x)))), 4, '0'), '^[0, ]*([^.]{1})', '\\1'))), 5))) AS v8
FROM amounts

-- name: other-notations
SELECT id, to_char(i, 'FM9999th') AS v1, to_char(i, 'RN') AS v2, to_char(x, '9999V99') AS v3,
    to_char(x, '9.99EEEE') AS v4, to_char(f, '9.9EEEE') AS v5 FROM amounts;
----
SELECT
    id,
    if(i IS NULL, NULL, concat(concat(if(i < 0, '-', ''), if(match(toString(abs(i)), '^\\d{5}'), '####', replaceRegexpAll(leftPad(toString(abs(i)), 4, '0'), '^[0, ]*([^.]{1})', '\\1'))), if(i < 0 OR match(toString(abs(i)), '^\\d{5}'), '', transform(if(toUInt8OrZero(right(toString(abs(i)), 2)) % 100 < 20, toUInt8OrZero(right(toString(abs(i)), 2)) % 100, toUInt8OrZero(right(toString(abs(i)), 2)) % 10), [1, 2, 3], ['st', 'nd', 'rd'], 'th')))) AS v1,
    if(i IS NULL, NULL, leftPad(if(i < 0 OR (if(length(toString(abs(i))) > 4, 0, toUInt16OrZero(toString(abs(i)))) AS _1) NOT BETWEEN 1 AND 3999, '###############', concat(repeat('M', intDiv(_1, 1000) % 4), ['C', 'CC', 'CCC', 'CD', 'D', 'DC', 'DCC', 'DCCC', 'CM'][intDiv(_1, 100) % 10], ['X', 'XX', 'XXX', 'XL', 'L', 'LX', 'LXX', 'LXXX', 'XC'][intDiv(_1, 10) % 10], ['I', 'II', 'III', 'IV', 'V', 'VI', 'VII', 'VIII', 'IX'][_1 % 10])), 15)) AS v2,
    if(x IS NULL, NULL, leftPadUTF8(concat(if(round(x * 100) < 0, '-', ' '), if(match(toString(abs(toInt256(round(x * 100)))), '^\\d{7}'), '######', replaceRegexpAll(leftPad(toString(abs(toInt256(round(x * 100)))), 6, '0'), '^[0, ]*([^.]{1})', '\\1'))), 7)) AS v3,
    printf('% .2fe%+03d', toFloat64(x) * (1 + 1e-15) / pow(10, (toInt32OrZero(extract(printf('%.14e', toFloat64(x)), 'e(.*)')) AS _2)), _2) AS v4,
    printf('% .1e', if(throwIf(ifNull(NOT isFinite(f), false), 'to_char of NaN or infinity is not supported'), NULL, f)) AS v5
FROM amounts
SETTINGS short_circuit_function_evaluation = 'enable'

-- name: floats
SELECT id, to_char(f, '9999.99') AS v1, to_char(f, 'FM9990.0"%"') AS v2,
    to_char(f::real, '99999.999') AS v3, to_char(f, '999') AS v4 FROM amounts;
----
SELECT
    id,
    if(f IS NULL, NULL, leftPadUTF8(concat(if(reinterpretAsInt64((if(throwIf(ifNull(NOT isFinite(f), false), 'to_char of NaN or infinity is not supported'), NULL, f) AS _1)) < 0, '-', ' '), (if(match((printf('%.2f', abs(_1)) AS _2), '^\\d{5}'), concat('####.', repeat('#', least(greatest(15 - length(printf('%.0f', abs(_1))), 0), 2))), replaceRegexpAll(leftPad(_2, 4 + length(extract(_2, '[.].*')), '0'), '^[0, ]*([^.]{0})', '\\1')) AS _3)), 5 + length(extract(_3, '[.].*')))) AS v1,
    if(f IS NULL, NULL, concat(concat(if(reinterpretAsInt64((if(throwIf(ifNull(NOT isFinite(f), false), 'to_char of NaN or infinity is not supported'), NULL, f) AS _4)) < 0, '-', ''), if((match((printf('%.1f', abs(_4)) AS _5), '^\\d{5}') AS _6), concat('####.', repeat('#', (least(greatest(15 - length(printf('%.0f', abs(_4))), 0), 1) AS _7))), replaceRegexpAll(leftPad(_5, 4 + length(extract(_5, '[.].*')), '0'), '^[0, ]*([^.]{1})', '\\1'))), if(_7 = 0 AND NOT _6 OR _7 < 1, '', '%'))) AS v2,
    if((if(throwIf(ifNull((isInfinite(toFloat32(f)) AND isFinite(f)) OR (toFloat32(f) = 0 AND f != 0), false), 'value out of range for type real'), NULL, toFloat32(f)) AS _8) IS NULL, NULL, leftPadUTF8(concat(if(reinterpretAsInt64((if(throwIf(ifNull(NOT isFinite(_8), false), 'to_char of NaN or infinity is not supported'), NULL, toFloat64(_8)) AS _9)) < 0, '-', ' '), (if(match((multiIf((least(greatest(6 - length(printf('%.0f', abs(_9))), 0), 3) AS _10) <= 0, printf('%.0f', abs(_9)), _10 <= 1, printf('%.1f', abs(_9)), _10 <= 2, printf('%.2f', abs(_9)), printf('%.3f', abs(_9))) AS _11), '^\\d{6}'), concat('#####.', repeat('#', _10)), replaceRegexpAll(leftPad(_11, 5 + length(extract(_11, '[.].*')), '0'), '^[0, ]*([^.]{0})', '\\1')) AS _12)), 6 + length(extract(_12, '[.].*')))) AS v3,
    if(f IS NULL, NULL, leftPadUTF8(concat(if(reinterpretAsInt64((if(throwIf(ifNull(NOT isFinite(f), false), 'to_char of NaN or infinity is not supported'), NULL, f) AS _13)) < 0, '-', ' '), if(match((printf('%.0f', abs(_13)) AS _14), '^\\d{4}'), '###', replaceRegexpAll(leftPad(_14, 3, '0'), '^[0, ]*([^.]{1})', '\\1'))), 4)) AS v4
FROM amounts
SETTINGS short_circuit_function_evaluation = 'enable'

-- name: more-digits-than-a-real-holds
SELECT id, to_char(x::real, '9999999.999S') AS v1, to_char(x::real, 'FM9999999.099" kg"') AS v2,
    to_char(x::real, '999.999PR" kg"') AS v3
FROM amounts;
----
SELECT
    id,
    if(toFloat32(toFloat64(x)) IS NULL, NULL, concat(leftPadUTF8((if((match((multiIf((least(greatest(6 - length(printf('%.0f', abs((if(throwIf(ifNull(NOT isFinite(toFloat32(toFloat64(x))), false), 'to_char of NaN or infinity is not supported'), NULL, toFloat64(toFloat32(toFloat64(x)))) AS _1)))), 0), 3) AS _2) <= 0, printf('%.0f', abs(_1)), _2 <= 1, printf('%.1f', abs(_1)), _2 <= 2, printf('%.2f', abs(_1)), printf('%.3f', abs(_1))) AS _3), '^\\d{8}') AS _4), concat('#######.', repeat('#', _2)), replaceRegexpAll(leftPad(_3, 7 + length(extract(_3, '[.].*')), '0'), '^[0, ]*([^.]{0})', '\\1')) AS _5), 7 + length(extract(_5, '[.].*'))), if(_2 = 0 AND NOT _4, '', if(reinterpretAsInt64(_1) < 0, '-', '+')))) AS v1,
    if(toFloat32(toFloat64(x)) IS NULL, NULL, concat(concat(if(reinterpretAsInt64((if(throwIf(ifNull(NOT isFinite(toFloat32(toFloat64(x))), false), 'to_char of NaN or infinity is not supported'), NULL, toFloat64(toFloat32(toFloat64(x)))) AS _6)) < 0, '-', ''), if((match((multiIf((least(greatest(6 - length(printf('%.0f', abs(_6))), 0), 3) AS _7) <= 0, printf('%.0f', abs(_6)), _7 <= 1, printf('%.1f', abs(_6)), _7 <= 2, printf('%.2f', abs(_6)), printf('%.3f', abs(_6))) AS _8), '^\\d{8}') AS _9), concat('#######.', repeat('#', _7)), replaceRegexpAll(replaceRegexpAll(leftPad(_8, 7 + length(extract(_8, '[.].*')), '0'), '^[0, ]*([^.]{0})', '\\1'), '([.]\\d{1,}?)0*$', '\\1'))), if(_7 = 0 AND NOT _9 OR _7 < 1, '', concat(' ', 'k', 'g')))) AS v2,
    if(toFloat32(toFloat64(x)) IS NULL, NULL, concat(leftPadUTF8(concat(if((reinterpretAsInt64((if(throwIf(ifNull(NOT isFinite(toFloat32(toFloat64(x))), false), 'to_char of NaN or infinity is not supported'), NULL, toFloat64(toFloat32(toFloat64(x)))) AS _10)) < 0 AS _11), '<', ' '), (if((match((multiIf((least(greatest(6 - length(printf('%.0f', abs(_10))), 0), 3) AS _12) <= 2, printf('%.2f', abs(_10)), printf('%.3f', abs(_10))) AS _13), '^\\d{4}') AS _14), concat('###.', repeat('#', _12)), replaceRegexpAll(leftPad(_13, 3 + length(extract(_13, '[.].*')), '0'), '^[0, ]*([^.]{0})', '\\1')) AS _15)), 4 + length(extract(_15, '[.].*'))), if((_12 = 0 AND NOT _14 AS _16), '', if(_11, '>', ' ')), if(_16 OR _12 < 3, '', concat(' ', 'k', 'g')))) AS v3
FROM amounts
SETTINGS short_circuit_function_evaluation = 'enable'

-- name: currency-of-the-locale
-- expect: refused
SELECT to_char(x, 'L999') FROM amounts;
----
split at 7..25: the format pattern L depends on the server's lc_monetary

-- name: numbers-read
SELECT id, to_number(amount, '99G999D9S') AS v1, to_number(amount, '99999.99') AS v2,
    to_number('$' || amount, 'L999999') AS v3 FROM written;
----
SELECT
    id,
    if(amount IS NULL, NULL, if(throwIf(NOT (amount IS NULL) AND (NOT match((extract(replaceRegexpAll((arrayStringConcat(extractGroups(ifNull(amount, ''), '(?s)^((?: ?[-+]?.){0,2}(?:\\b[-+])?),?((?: ?[-+]?.){0,5}(?:\\b[-+])?)')) AS _1), '[^\\d.]', ''), '^\\d*(?:[.]\\d{0,1})?') AS _2), '\\d') OR match(_2, '^0*[1-9]\\d{5}') OR match(_1, '\\d.*[-+].*\\d|[.].*[.]')), 'invalid input syntax for type numeric'), NULL, toDecimal64OrZero(concat(if(match(_1, '^[^+]*-'), '-0', '0'), _2), 1))) AS v1,
    if(amount IS NULL, NULL, if(throwIf(NOT (amount IS NULL) AND (NOT match((extract(replaceRegexpAll((arrayStringConcat(extractGroups(ifNull(amount, ''), '(?s)^((?: ?[-+]?.){0,8})')) AS _3), '[^\\d.]', ''), '^\\d*(?:[.]\\d{0,2})?') AS _4), '\\d') OR match(_4, '^0*[1-9]\\d{5}') OR match(_3, '\\d.*[-+].*\\d|[.].*[.]')), 'invalid input syntax for type numeric'), NULL, toDecimal64OrZero(concat(if(match(_3, '^\\D*-'), '-0', '0'), _4), 2))) AS v2,
    if('$' || amount IS NULL, NULL, if(throwIf(NOT ('$' || amount IS NULL) AND (NOT match((replaceRegexpAll((arrayStringConcat(extractGroups(ifNull('$' || amount, ''), '(?s)^[^-+.,\\d]?((?: ?[-+]?.){0,6})')) AS _5), '\\D', '') AS _6), '\\d') OR match(_6, '^0*[1-9]\\d{6}') OR match(_5, '\\d.*[-+].*\\d|[.].*[.]')), 'invalid input syntax for type numeric'), NULL, toDecimal64OrZero(concat(if(match(_5, '^\\D*-'), '-0', '0'), _6), 0))) AS v3
FROM written
SETTINGS short_circuit_function_evaluation = 'enable'

-- name: no-number-to-read
-- expect: raises
SELECT to_number(left(moment, 0) || 'x', '999') FROM written;
----
SELECT if(leftUTF8(moment, 0) || 'x' IS NULL, NULL, if(throwIf(NOT (leftUTF8(moment, 0) || 'x' IS NULL) AND (NOT match((replaceRegexpAll((arrayStringConcat(extractGroups(ifNull(leftUTF8(moment, 0) || 'x', ''), '(?s)^((?: ?[-+]?.){0,3})')) AS _1), '\\D', '') AS _2), '\\d') OR match(_2, '^0*[1-9]\\d{3}') OR match(_1, '\\d.*[-+].*\\d|[.].*[.]')), 'invalid input syntax for type numeric'), NULL, toDecimal64OrZero(concat(if(match(_1, '^\\D*-'), '-0', '0'), _2), 0))) AS to_number
FROM written
SETTINGS short_circuit_function_evaluation = 'enable'

-- name: no-year-and-none-needed
SELECT id, to_timestamp(id || ':30 pm', 'HH12:MI am')::time AS v1,
    to_char(to_date(id::text, 'MM'), 'Month Dy') AS v2, extract(month FROM to_date('Feb', 'Mon')) AS v3
FROM moments;
----
SELECT
    id,
    replaceRegexpOne(printf('%02d:%02d:%02d.%06d', intDiv((positiveModulo(toUnixTimestamp64Micro(addMicroseconds(toDateTime64(if(throwIf(NOT match(arrayStringConcat((extractGroups(lower(toString(id) || ':30 pm'), '(?s)^\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*([ap]m|.*)') AS _1), ';'), '^(\\d{1,9})?;(\\d{1,9})?;([ap]m)?$') OR if((notEmpty(_1[1]) AS _2), (toInt32OrZero(_1[1]) AS _3) NOT BETWEEN 1 AND 12, _3 > 23) OR toInt32OrZero((_1[2] AS _4)) > 59, 'date/time field value does not fit the format, or is out of range'), NULL, toDate32('2000-01-01')), 6, 'UTC'), ((if(_2, _3 % 12, _3) + 12 * startsWith(_1[3], 'p')) * 3600 + toInt32OrZero(_4) * 60) * 1000000)), toInt64(86400000000)) AS _5), 3600000000), intDiv(_5, 60000000) % 60, intDiv(_5, 1000000) % 60, _5 % 1000000), '[.]?0*$', '') AS v1,
    concat(rightPad(formatDateTime((if(throwIf(NOT match(arrayStringConcat((extractGroups(lower(toString(id)), '(?s)^\\s*(\\d+|.*)') AS _6), ';'), '^(\\d{1,9})?$') OR ((greatest(toInt32OrZero(_6[1]), 1) AS _7) NOT BETWEEN 1 AND 12), 'date/time field value does not fit the format, or is out of range'), NULL, addMonths(toDate32('2000-01-01'), _7 - 1)) AS _8), '%M', 'UTC'), 9), formatDateTime(_8, ' %a', 'UTC')) AS v2,
    toMonth(if(throwIf(NOT match(arrayStringConcat((extractGroups(lower('Feb'), '(?s)^\\s*(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|.*)') AS _9), ';'), '^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)?$') OR ((greatest(indexOf(['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'], left(_9[1], 3)), 1) AS _10) NOT BETWEEN 1 AND 12), 'date/time field value does not fit the format, or is out of range'), NULL, addMonths(toDate32('2000-01-01'), _10 - 1))) AS v3
FROM moments
SETTINGS formatdatetime_parsedatetime_m_is_month_name = 1

-- name: no-year-in-the-result
-- expect: refused
SELECT to_date(id::text, 'MM') FROM moments;
----
split at 0..43: a format without a year gives 1 BC, which is outside ClickHouse's calendar

-- name: iso-year-with-no-week
SELECT to_date(s, 'IYYY-IW-ID'), to_date(s, 'IYYY-IDDD') FROM (VALUES ('1969'), ('2021-00'), ('2021-01')) v (s);
----
SELECT
    (if(throwIf(NOT match(arrayStringConcat((extractGroups(lower(s), '(?s)^\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)') AS _1), ';'), '^(\\d{1,9})?;(\\d{1,9})?;(\\d{1,9})?$') OR toInt32OrZero((_1[2] AS _2)) > 999 OR ((toInt32OrZero(_1[1]) AS _3) NOT BETWEEN 1 AND 9999), 'date/time field value does not fit the format, or is out of range'), NULL, addMonths(toDate32('2000-01-01'), (_3 - 2000) * 12) + 3) AS _4) + if(toInt32OrZero(_1[2]) = 0, -3, 1 - toDayOfWeek(_4) + ((greatest(toInt32OrZero(_2), 1) - 1) * 7 + multiIf(empty(_1[3]), 0, (toInt32OrZero(_1[3]) AS _5) BETWEEN 1 AND 6, _5 - 1, 6))) AS to_date,
    (if(throwIf(NOT match(arrayStringConcat((extractGroups(lower(s), '(?s)^\\s*(\\d+|.*)\\s*[[:punct:]]?\\s*(\\d+|.*)') AS _6), ';'), '^(\\d{1,9})?;(\\d{1,9})?$') OR toInt32OrZero((_6[2] AS _7)) > 999 OR ((toInt32OrZero(_6[1]) AS _8) NOT BETWEEN 1 AND 9999), 'date/time field value does not fit the format, or is out of range'), NULL, addMonths(toDate32('2000-01-01'), (_8 - 2000) * 12) + 3) AS _9) + if(toInt32OrZero(_6[2]) = 0, -3, 1 - toDayOfWeek(_9) + (greatest(toInt32OrZero(_7), 1) - 1)) AS to_date_2
FROM (
    SELECT _values.s
    FROM values('s String', '1969', '2021-00', '2021-01') AS _values
) AS v
