/* How two policies differ, for a person who has to accept or undo the change. */
#pragma once

#include "base/buf.h"
#include "core/policy.h"

/* Appends a translated line for each mode or rule that is gone (`-`) or new (`+`). */
void policy_describe_changes(const struct policy *before, const struct policy *after,
			     int64_t now_ms, struct buf *out);
