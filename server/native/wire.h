/* wire.h: the constants of the Native format that its decoder and encoder share. */
#ifndef PG2CLICK_NATIVE_WIRE_H
#define PG2CLICK_NATIVE_WIRE_H

/* The decoder's revision: new enough to keep a DateTime's zone, and older than sparse columns. */
#define NATIVE_REVISION "54405"

enum {
    DICTIONARY_VERSION = 1,
    DICTIONARY_KEY_WIDTH_MASK = 0xFF, /* log2 of the bytes in a key */
    DICTIONARY_IS_SHARED = 0x100,
    DICTIONARY_FOLLOWS = 0x200,
    DICTIONARY_IS_NEW = 0x400,

    JSON_AS_STRING = 1,

    VARIANT_PLAIN = 0,
    VARIANT_NULL = 255,

    DYNAMIC_WITH_LIMIT = 1, /* a Variant of the listed types and of SHARED_VARIANT */
    DYNAMIC_FLATTENED = 3,  /* the listed types only */
};

/* Holds the values of a Dynamic that are past its limit of types, in another format. */
#define SHARED_VARIANT "SharedVariant"

#endif
