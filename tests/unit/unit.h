/* cmocka, with the headers that it expects before it. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* Defines a test without its unused parameter. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* Compares a new string, and frees it. */
#define assert_owned_equal(actual, expected)                                                       \
	do {                                                                                       \
		char *owned_ = (actual);                                                           \
		assert_string_equal(owned_, (expected));                                           \
		free(owned_);                                                                      \
	} while (0)

/* A seeded generator (splitmix64), so that property tests repeat exactly. */
static inline uint32_t random_below(uint64_t *seed, uint32_t limit)
{
	uint64_t mixed = *seed += UINT64_C(0x9e3779b97f4a7c15);
	mixed = (mixed ^ mixed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
	mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94d049bb133111eb);
	return (uint32_t)((mixed ^ mixed >> 31) % limit);
}
