/* The entry point that libFuzzer calls. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Runs one input, which does not end in NUL, and returns 0. A broken invariant aborts. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
