/* The translations, which are compiled in from the .po files beside this header. */
#pragma once

#include "base/i18n.h"
#include "core/settings.h"

/* LANGUAGE_AUTO becomes what the environment names, whether or not that locale is installed. */
enum language translations_language(enum language setting);
/* For i18n_use(). NULL means English. The catalogue lasts as long as the process. */
const struct catalogue *translations_for(enum language setting);
