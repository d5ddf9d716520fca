/* A partitioned table with some partitions in ClickHouse and the others only in PostgreSQL. */
#include "split/block.h"

#include "bind/binder.h"
#include "catalog/partitions.h"
#include "values/time/moment_input.h"

#include <stdlib.h>

static const int64_t MICROS_PER_SECOND = 1000000, SECONDS_PER_DAY = 86400;

bool is_hybrid(const Table *table) {
    return table && !table->stored.name && has_stored_partition(table);
}

/* ---- Pruning: a partition is left out only when the constants prove that no row passes ---- */

/* A constant of the partition key's type. A time in a zone with rules is known only to a day. */
typedef struct {
    bool known;
    int64_t least, most;
    const char *text; /* of a string, which can only be equal or not */
} Point;

typedef struct {
    Node *node;
    Type type;
    Point point;
} PointReading;

static Point moment_point(Compiler *c, const char *text, Type type) {
    WrittenMoment moment = read_moment(c, text, type);
    if (moment.kind != WRITTEN_DATE || llabs(moment.day) > INT32_MAX / 100) return (Point){0};
    int64_t micros = moment.day * SECONDS_PER_DAY * MICROS_PER_SECOND, doubt = 0;
    if (type.id != TYPE_DATE) micros += moment.micros;
    if (type.id == TYPE_TIMESTAMPTZ) {
        Zone zone = moment.has_zone ? moment.zone : session_zone(c);
        if (is_fixed(zone))
            micros -= zone.offset * MICROS_PER_SECOND;
        else
            doubt = SECONDS_PER_DAY * MICROS_PER_SECOND;
    }
    return (Point){true, micros - doubt, micros + doubt};
}

static void read_point(Compiler *c, void *context) {
    PointReading *reading = context;
    Node *node = reading->node;
    Type type = reading->type;
    if (IsA(node, TypeCast)) {
        Type cast = resolve_type_name(c, c->catalog, ((TypeCast *)node)->typeName, NO_SPAN);
        bool widens = is_type(cast, TYPE_DATE) && is_type(type, TYPE_TIMESTAMP);
        if (cast.has_modifier || (!same_type(cast, type) && !widens)) return;
        type = cast;
        node = ((TypeCast *)node)->arg;
    }
    const A_Const *constant = IsA(node, A_Const) ? (A_Const *)node : NULL;
    if (!constant || constant->isnull) return;
    const char *text = IsA(&constant->val, Integer)  ? integer_text(c, constant->val.ival.ival)
                       : IsA(&constant->val, Float)  ? constant->val.fval.fval
                       : IsA(&constant->val, String) ? constant->val.sval.sval
                                                     : "";
    char *end = NULL;
    int64_t number = strtoll(text, &end, 10);
    if (is_integer(type) && end != text && !*end && number > INT64_MIN && number < INT64_MAX)
        reading->point = (Point){true, number, number};
    else if (is_moment(type))
        reading->point = moment_point(c, text, type);
    else if (is_between(type, TYPE_TEXT, TYPE_VARCHAR) || is_type(type, TYPE_ENUM))
        reading->point = (Point){true, .text = text};
}

static Point point_of(Compiler *c, Node *node, Type type) {
    PointReading reading = {node, type};
    return attempt(c, read_point, &reading) ? reading.point : (Point){0};
}

static bool is_below(Point a, Point b, bool or_equal) {
    return a.known && b.known && !a.text && (or_equal ? a.most <= b.least : a.most < b.least);
}

typedef struct {
    Compiler *c;
    const FromNode *leaf;
    const TableColumn *key;
    const PartitionBoundSpec *bound;
} Pruning;

/* Whether `key operator value` is true of no row of the partition. */
static bool comparison_excludes(const Pruning *p, const char *comparison, Node *value) {
    Type type = p->key->type;
    Point point = point_of(p->c, value, type);
    bool passes_lower = *comparison == '<', passes_higher = *comparison == '>';
    bool passes_equal = strchr(comparison, '=') != NULL;
    if (p->bound->strategy == PARTITION_STRATEGY_RANGE) {
        Point from = point_of(p->c, linitial(p->bound->lowerdatums), type);
        Point to = point_of(p->c, linitial(p->bound->upperdatums), type);
        return (!passes_higher && is_below(point, from, !passes_equal)) ||
               (!passes_lower && is_below(to, point, true));
    }
    foreach_ptr(Node, datum, p->bound->listdatums) {
        if (IsA(datum, A_Const) && ((A_Const *)datum)->isnull) continue;
        Point listed = point_of(p->c, datum, type);
        bool differs = point.text && listed.text && !same_text(point.text, listed.text);
        if (!(differs && !passes_lower && !passes_higher) &&
            !(!passes_higher && is_below(point, listed, !passes_equal)) &&
            !(!passes_lower && is_below(listed, point, !passes_equal)))
            return false;
    }
    return true;
}

static bool is_key(const Pruning *p, const Node *node) {
    if (!node || !IsA(node, ColumnRef) || is_star(node)) return false;
    List *fields = ((ColumnRef *)node)->fields;
    return same_text(unqualified(fields), p->key->name) &&
           (list_length(fields) == 1 || same_text(strVal(linitial(fields)), p->leaf->name));
}

static bool excludes(const Pruning *p, Node *condition) {
    if (IsA(condition, BoolExpr) && ((BoolExpr *)condition)->boolop != NOT_EXPR) {
        bool all = true, any = false;
        foreach_ptr(Node, operand, ((BoolExpr *)condition)->args) {
            bool excluded = excludes(p, operand);
            all &= excluded;
            any |= excluded;
        }
        return ((BoolExpr *)condition)->boolop == AND_EXPR ? any : all;
    }
    if (!IsA(condition, A_Expr)) return false;
    const A_Expr *test = (A_Expr *)condition;
    const char *name = unqualified(test->name);
    if (test->kind == AEXPR_OP && test->lexpr && is_one_of(name, "= < <= > >=")) {
        const char *turned =
            *name == '=' ? name : format(p->c, "%c%s", *name == '<' ? '>' : '<', name + 1);
        return (is_key(p, test->lexpr) && comparison_excludes(p, name, test->rexpr)) ||
               (is_key(p, test->rexpr) && comparison_excludes(p, turned, test->lexpr));
    }
    if (!is_key(p, test->lexpr)) return false;
    if (test->kind == AEXPR_BETWEEN)
        return comparison_excludes(p, ">=", linitial((List *)test->rexpr)) ||
               comparison_excludes(p, "<=", lsecond((List *)test->rexpr));
    if (test->kind != AEXPR_IN || *name != '=') return false;
    foreach_ptr(Node, value,
                (List *)test->rexpr) if (!comparison_excludes(p, "=", value)) return false;
    return true;
}

static bool is_pruned(Compiler *c, const FromNode *leaf, const Table *partition,
                      Conjuncts conjuncts) {
    const Table *parent = partition->partition_of;
    const char *statement = format(c, "CREATE TABLE t PARTITION OF t %s PARTITION BY %s",
                                   partition->partition_bound, parent->partition_key);
    const CreateStmt *create =
        (CreateStmt *)((RawStmt *)linitial(parse_statements(c, statement)))->stmt;
    const PartitionElem *key = linitial(create->partspec->partParams);
    int position = key->name ? find_table_column(parent, key->name) : -1;
    if (position < 0 || key->opclass || list_length(create->partspec->partParams) > 1 ||
        create->partbound->is_default || create->partbound->strategy == PARTITION_STRATEGY_HASH)
        return false;
    Pruning pruning = {c, leaf, &parent->columns.items[position], create->partbound};
    EACH (conjunct, conjuncts)
        if (excludes(&pruning, conjunct->node)) return true;
    return false;
}

/* ---- The two sides ---- */

static void add_partitions(Compiler *c, const FromNode *leaf, const Table *table,
                           Conjuncts conjuncts, Names *remote, Names *local) {
    EACH (partition, table->partitions) {
        if (is_pruned(c, leaf, partition, conjuncts)) continue;
        if (is_hybrid(partition)) {
            add_partitions(c, leaf, partition, conjuncts, remote, local);
            continue;
        }
        Names *side = partition->stored.name ? remote : local;
        PUSH(
            c, *side,
            format(c, "%s.%s", quoted_name(c, partition->schema), quoted_name(c, partition->name)));
    }
}

/* By name, since a partition may have its columns in another order. */
static const char *union_of(Compiler *c, const FromNode *leaf, Names partitions) {
    if (!partitions.count) return NULL;
    Names columns = {0}, branches = {0};
    EACH (column, leaf->columns) PUSH(c, columns, quoted_name(c, column));
    EACH (partition, partitions)
        PUSH(c, branches, format(c, "SELECT %s FROM %s", joined(c, columns, ", "), partition));
    const char *rows = partitions.count == 1
                           ? partitions.items[0]
                           : format(c, "(%s)", joined(c, branches, " UNION ALL "));
    return format(c, "%s AS %s", rows, quoted_name(c, leaf->name));
}

bool choose_partitions(const SelectBlock *block, const FromNode *leaf, Conjuncts conjuncts,
                       Cluster *cluster) {
    Compiler *c = block->passage->c;
    const Alias *alias = ((RangeVar *)leaf->node)->alias;
    if (alias && alias->colnames) return false;
    Names remote = {0}, local = {0};
    add_partitions(c, leaf, leaf->table, conjuncts, &remote, &local);
    cluster->from = union_of(c, leaf, remote);
    cluster->local_from = union_of(c, leaf, local);
    return remote.count > 0;
}
