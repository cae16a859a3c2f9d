/* Secrets in sentences. */
#pragma once

#include "risk/mask_scan.h"

/* Whether it is a word that follows "the password is" when it is not the password. */
bool prose_is_ordinary(const char *word, size_t len);
/* One word of a sentence. Without `any_word`, only one that is quoted or looks random. */
size_t prose_take_word(const struct scan *scan, size_t at, bool any_word);
/* "password hunter2", "the token for staging is abc123", "use hunter2 as the password". */
size_t prose_find_after(const struct scan *scan, struct span name, enum name_secrecy secrecy);
/* Where no name says secret: "log in as me with hunter2", "the login is me/hunter2", "PIN 1234". */
size_t prose_find_login(const struct scan *scan, struct span word);
size_t prose_find_chinese(const struct scan *scan, size_t at);
