/* How far into a folder a call goes, for the rules that guard something inside it. */
#pragma once

#include "risk/risk.h"

enum depth {
	DEPTH_SURFACE, /* the folder itself, or only the names in it */
	DEPTH_UNKNOWN,
	DEPTH_WHOLE, /* all that is in it is read, moved, changed or deleted */
};

/* For a path of `call`, or one that the look at the disk found behind it. */
enum depth depth_of_path(const struct rating *call, const struct touched_path *path);
/* For any word of the part, should it name a folder. */
enum depth depth_of_argument(const struct command_part *part);
