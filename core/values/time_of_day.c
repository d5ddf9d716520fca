#include "values/time_of_day.h"

#include "values/interval.h"
#include "values/moment.h"
#include "values/time/moment_input.h"
#include "values/time/text_input.h"

/* An Int64. A value in the plain shape may have its microseconds as `parts`. */
enum { SHAPE_MICROS = SHAPE_OWN };

static Sql *as_text(Compiler *c, Sql *micros) {
    int64_t known;
    const char *constant = constant_integer(micros, &known) ? clock_text(c, (uint64_t)known) : NULL;
    Sql *text = constant ? sql_string(c, constant)
                         : without_trailing_zeros(c, padded_clock_text(c, micros, false));
    text = typed(c, text, type_of(TYPE_TIME));
    text->constant = constant;
    text->parts = micros;
    return text;
}

Sql *time_from_micros(Compiler *c, Sql *micros) {
    if (micros->constant) return as_text(c, micros);
    Sql *time = typed(c, widened(c, micros), type_of(TYPE_TIME));
    time->shape.kind = SHAPE_MICROS;
    time->parts = micros;
    return time;
}

Sql *time_micros(Compiler *c, Sql *time) {
    if (time->parts) return copy_sql(c, time->parts);
    if (time->shape.kind != SHAPE_MICROS)
        time = sql(c,
                   "toInt64OrZero(left($1, 2)) * 3600000000 + toInt64OrZero(substring($1, 4, 2)) * "
                   "60000000 + toInt64(toDecimal64OrZero(substring($1, 7), 6) * 1000000)",
                   time);
    return wide_count(c, time, (double)MICROS_PER_DAY);
}

static Sql *convert(Compiler *c, Sql *value, Type to) {
    if (is_type(to, TYPE_INTERVAL))
        return cast_value(c, interval_value(c, (IntervalFields){.micros = time_micros(c, value)}),
                          to);
    if (!is_type(to, TYPE_TIME)) return NULL;
    if (!to.has_modifier) return value;
    return time_from_micros(c, round_micros(c, time_micros(c, value), to.precision));
}

static Sql *constant(Compiler *c, const char *text, Type type) {
    WrittenMoment written = read_moment(c, text, type);
    if (written.kind == WRITTEN_NOW) return cast_value(c, current_instant(c), type);
    return convert(c, time_from_micros(c, integer_value(c, written.micros)), type);
}

static Sql *from_stored(Compiler *c, Sql *column, Type type, const ChTypeName *stored) {
    switch (stored->kind) {
    case CHT_STRING: return typed(c, column, type);
    case CHT_DATETIME:
    case CHT_DATETIME64:
        return cast_value(c, stored_value(c, column, type_of(TYPE_TIMESTAMP), stored),
                          type_of(TYPE_TIME));
    case CHT_TIME:
    case CHT_TIME64:
        column = sql(c,
                     stored->kind == CHT_TIME ? "toInt64($1) * 1000000"
                                              : "toInt64(toDecimal64($1, 6) * 1000000)",
                     column);
        return time_from_micros(c, wide_count(c, column, (double)MICROS_PER_DAY));
    default: refuse(c, c->here, "a time cannot be read from a ClickHouse %s column", stored->text);
    }
}

static const char *held_type(Compiler *c, Type type, Shape shape) {
    (void)c, (void)type;
    return shape.kind == SHAPE_MICROS ? "Int64" : "String";
}

static Sql *to_result(Compiler *c, Sql *value) {
    return value->shape.kind == SHAPE_MICROS ? as_text(c, time_micros(c, value)) : value;
}

static Sql *to_text(Compiler *c, Sql *value) {
    Sql *text = typed(c, to_result(c, value), type_of(TYPE_TEXT));
    text->parts = NULL;
    return text;
}

static Sql *compare(Compiler *c, Comparison comparison, Sql *a, Sql *b) {
    if (a->shape.kind != SHAPE_MICROS && b->shape.kind != SHAPE_MICROS) return NULL;
    return sql(c, comparison_form(comparison), time_micros(c, a), time_micros(c, b));
}

static Shape join_shapes(Compiler *c, Type type, Shape a, Shape b) {
    (void)c;
    return a.kind == b.kind ? a : default_shape(type);
}

static Sql *change_shape(Compiler *c, Sql *value, Shape shape) {
    return shape.kind == SHAPE_MICROS ? value : to_result(c, value);
}

const Family time_family = {
    .constant = constant,
    .from_stored = from_stored,
    .clickhouse_type = held_type,
    .from_text = time_from_text,
    .to_text = to_text,
    .convert = convert,
    .to_result = to_result,
    .compare = compare,
    .common_shape = join_shapes,
    .reshape = change_shape,
};
