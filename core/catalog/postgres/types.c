/* types.c: enums, domains and the other types that a schema defines. */
#include "catalog/postgres/reader.h"

static UserType *type_named(Statement *s, QualifiedName name) {
    return (UserType *)find_user_type(&s->b->catalog, name.schema, name.name);
}

static void **type_slot(Statement *s, QualifiedName name) {
    Schema *schema = schema_named(s->b, creation_schema(s, name.schema));
    return map_slot(s->c, &schema->types, copy_string(s->c, name.name));
}

static UserType *define_type(Statement *s, QualifiedName name, Type type) {
    UserType *defined = NEW(s->c, UserType);
    defined->type = type;
    *type_slot(s, name) = defined;
    return defined;
}

static const char *type_label(Statement *s, QualifiedName name) {
    const char *schema = creation_schema(s, name.schema);
    return same_text(schema, "public") ? copy_string(s->c, name.name)
                                       : format(s->c, "%s.%s", schema, name.name);
}

void create_opaque_type(Statement *s, QualifiedName name) {
    define_type(s, name, opaque_type(s->c, name.name));
}

Type read_type(Statement *s, const TypeName *name) {
    Type type = resolve_type_name(s->c, &s->b->catalog, name, NO_SPAN);
    QualifiedName written = qualified_name(name->names);
    /* An extension's type: a query may name it too. */
    if (type.id == TYPE_OPAQUE && !type_named(s, written)) create_opaque_type(s, written);
    return type;
}

static const char *collation_of(Statement *s, const CollateClause *clause, const UserType *domain) {
    if (!clause) return domain ? domain->collation : NULL;
    const char *name = qualified_name(clause->collname).name;
    return same_text(name, "default") ? NULL : copy_string(s->c, name);
}

static const UserType *domain_named(Statement *s, const TypeName *name) {
    QualifiedName written = qualified_name(name->names);
    if (name->arrayBounds || same_text(written.schema, "pg_catalog")) return NULL;
    const UserType *found = type_named(s, written);
    return found && found->is_domain && (written.schema || !builtin_type(written.name)) ? found
                                                                                        : NULL;
}

void set_column_type(Statement *s, TableColumn *column, const ColumnDef *definition) {
    column->type = read_type(s, definition->typeName);
    column->domain = domain_named(s, definition->typeName);
    column->collation = collation_of(s, definition->collClause, column->domain);
    /* Even equality differs under such a collation, so the values can only be shown. */
    if (column->collation && map_get(&s->b->inexact_collations, column->collation)) {
        unsigned dimensions = column->type.dimensions;
        column->type = opaque_type(s->c, format(s->c, "text COLLATE %s", column->collation));
        column->type.dimensions = dimensions;
    }
}

void create_collation(Statement *s, const DefineStmt *define) {
    const char *deterministic = option_value(s, define->definition, "deterministic");
    if (!deterministic || !is_one_of(lower_case(s->c, deterministic), "false off 0")) return;
    char *name = copy_string(s->c, qualified_name(define->defnames).name);
    *map_slot(s->c, &s->b->inexact_collations, name) = name;
}

void create_enum(Statement *s, const CreateEnumStmt *create) {
    QualifiedName name = qualified_name(create->typeName);
    const UserType *earlier = *type_slot(s, name);
    bool redefines = earlier && earlier->type.id == TYPE_ENUM && !earlier->is_domain;
    TypeDetail *detail = redefines ? (TypeDetail *)earlier->type.detail : NEW(s->c, TypeDetail);
    detail->name = type_label(s, name);
    detail->labels = copy_names(s->c, create->vals);
    define_type(s, name, (Type){.id = TYPE_ENUM, .detail = detail});
}

static int label_position(Statement *s, const TypeDetail *detail, const char *label) {
    int position = position_in(detail->labels, label);
    if (position < 0) fail(s->c, NO_SPAN, "22023", "\"%s\" is not an existing enum label", label);
    return position;
}

void alter_enum(Statement *s, const AlterEnumStmt *alter) {
    QualifiedName name = qualified_name(alter->typeName);
    const UserType *found = type_named(s, name);
    if (!found || found->type.id != TYPE_ENUM)
        fail(s->c, NO_SPAN, "42704", "type \"%s\" does not exist", name.name);
    TypeDetail *detail = (TypeDetail *)found->type.detail;
    const char *label = copy_string(s->c, alter->newVal);
    if (position_in(detail->labels, label) >= 0) return;
    if (alter->oldVal) {
        detail->labels.items[label_position(s, detail, alter->oldVal)] = label;
        return;
    }
    int position = alter->newValNeighbor
                       ? label_position(s, detail, alter->newValNeighbor) + alter->newValIsAfter
                       : detail->labels.count;
    PUSH(s->c, detail->labels, label);
    for (int i = detail->labels.count - 1; i > position; i--)
        detail->labels.items[i] = detail->labels.items[i - 1];
    detail->labels.items[position] = label;
}

static void constrain_domain(Statement *s, UserType *domain, const Constraint *constraint) {
    if (constraint->contype == CONSTR_NOTNULL) domain->not_null = true;
    if (constraint->contype == CONSTR_CHECK)
        PUSH(s->c, domain->checks, bracketed_text(s, (uint32_t)constraint->location));
}

void create_domain(Statement *s, const CreateDomainStmt *create) {
    const UserType *base = domain_named(s, create->typeName);
    UserType *domain =
        define_type(s, qualified_name(create->domainname), read_type(s, create->typeName));
    domain->is_domain = true;
    domain->base_domain = base;
    domain->collation = collation_of(s, create->collClause, base);
    domain->default_value = base ? base->default_value : NULL;
    foreach_ptr(Constraint, constraint, create->constraints) {
        constrain_domain(s, domain, constraint);
        if (constraint->contype != CONSTR_DEFAULT) continue;
        ColumnDef clauses = {.constraints = create->constraints, .collClause = create->collClause};
        domain->default_value =
            default_text(s, (uint32_t)constraint->location, clause_end(s, &clauses, constraint));
    }
}

void alter_domain(Statement *s, const AlterDomainStmt *alter) {
    UserType *domain = type_named(s, qualified_name(alter->typeName));
    if (!domain) return;
    if (alter->subtype == 'C') constrain_domain(s, domain, (Constraint *)alter->def);
    if (alter->subtype == 'T')
        domain->default_value =
            alter->def ? default_text(s, 0, find_token(s->text, 0, ",").start) : NULL;
    if (alter->subtype == 'O') domain->not_null = true;
    if (alter->subtype == 'N' || (alter->subtype == 'X' && !strstr(alter->name, "check")))
        domain->not_null = false;
}

/* Removes the name, and gives what it stood for with `name->schema` filled in. */
static UserType *take_type(Statement *s, QualifiedName *name) {
    UserType *found = type_named(s, *name);
    if (!found) return NULL;
    EACH (schema, s->b->catalog.search_path)
        if (!name->schema && type_named(s, (QualifiedName){schema, name->name}))
            name->schema = schema;
    *type_slot(s, *name) = NULL;
    return found;
}

void move_type(Statement *s, QualifiedName from, QualifiedName to) {
    UserType *moved = take_type(s, &from);
    if (!moved) return;
    to = (QualifiedName){to.schema ? to.schema : from.schema, to.name ? to.name : from.name};
    *type_slot(s, to) = moved;
    if (!moved->is_domain) ((TypeDetail *)moved->type.detail)->name = type_label(s, to);
}

void drop_type(Statement *s, QualifiedName name, bool cascade) {
    const UserType *dropped = take_type(s, &name);
    if (!dropped || !cascade) return;
    EACH (draft, s->b->drafts)
        for (int i = draft->table.columns.count - 1; i >= 0; i--) {
            const TableColumn *column = &draft->table.columns.items[i];
            if (dropped->is_domain ? column->domain == dropped
                                   : column->type.detail == dropped->type.detail)
                drop_column(draft, i);
        }
}
