/* The pages of the History screen. Each is a screen of its own, under a row of tabs. */
#pragma once

#include "ui/screen.h"

extern const struct screen_ops history_log_page;
extern const struct screen_ops history_report_page;
extern const struct screen_ops history_rules_page;
