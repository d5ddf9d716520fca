#include "parse/nodes.h"

Node *column_node(const char *table, const char *column, int location) {
    ColumnRef *reference = makeNode(ColumnRef);
    reference->fields = list_make2(makeString(pstrdup(table)), makeString(pstrdup(column)));
    reference->location = location;
    return (Node *)reference;
}

Node *target_node(Node *value, char *name, int location) {
    ResTarget *target = makeNode(ResTarget);
    target->val = value;
    target->name = name;
    target->location = location;
    return (Node *)target;
}

Node *cast_node(Node *value, TypeName *type, int location) {
    TypeCast *cast = makeNode(TypeCast);
    cast->arg = value;
    cast->typeName = type;
    cast->location = type->location = location;
    return (Node *)cast;
}
