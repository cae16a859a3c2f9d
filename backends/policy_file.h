/* Modes and rules on disk, shared by every console of this user. */
#pragma once

#include "backends/folders.h"
#include "core/policy.h"

/* Directly in the state folder. */
#define POLICY_FILE_NAME "policy.json"

/* A missing file is an empty policy. NULL when it is unreadable, broken or of a newer version. */
struct policy *policy_file_load(const struct folders *folders, struct error *error);
/* Replaces the file, whatever it holds. */
bool policy_file_save(const struct folders *folders, const struct policy *policy,
		      struct error *error);
/*
 * Under a lock, reads the file again, applies the change and replaces the file. Returns the new
 * policy, or NULL with the file untouched.
 */
struct policy *policy_file_change(const struct folders *folders, const struct policy_change *change,
				  const struct masker *masker, int64_t now_ms, struct error *error);
