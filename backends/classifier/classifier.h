/* Verdicts from a model behind an OpenAI-style endpoint. */
#pragma once

#include <uv.h>

#include "ports.h"

struct http;

/* Borrows `http`, so close the classifier first. It starts nothing until it is asked to rate. */
struct classifier_port classifier_new(uv_loop_t *loop, struct http *http, struct event_sink sink);
