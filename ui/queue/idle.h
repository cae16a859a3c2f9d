/* What the Queue shows when nothing waits. It gives clock times, not ages, so nothing ticks. */
#pragma once

#include "ui/screens/feed.h"

void idle_draw(struct feed *latest, struct area area);
