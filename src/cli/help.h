#pragma once

#include "cli/cli.h"

/* Describes the call's command, its group, or the whole program; with --json, as data. */
void help_print(const struct invocation *call);
