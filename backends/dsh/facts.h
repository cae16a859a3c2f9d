/* What a host says about itself and its sessions, from lists, frames and projections. */
#pragma once

#include "backends/dsh/journal.h"
#include "backends/dsh/rpc.h"

void facts_take_host(const struct link *link, struct raw home, struct raw default_model);
/* Asks for the list of sessions, and for all else that no request is waiting on. */
void facts_read_all(struct link *link);
struct rpc_call *facts_ask_for_list(struct link *link, rpc_done *done, void *context);
/* False when the reply holds no list. */
bool facts_take_list(struct link *link, struct raw reply);
void facts_read_presets(struct link *link);
/* Takes a host's event by name, in case that it concerns dsh-approval-mode. */
void facts_take_remote_event(struct link *link, struct raw name, struct raw arguments);

/* A session has been loaded. */
void facts_take_added(struct link *link, struct raw row);
void facts_take_running(struct link *link, struct raw session, struct raw running);
void facts_take_removed(struct link *link, struct raw session);
void facts_mark_live(struct journal *journal);
void facts_take_folder(struct journal *journal, struct raw cwd);

/* Projections carry the seq at which they were true, and the highest wins. */
void facts_take_projection(struct journal *journal, struct raw key, struct raw value, int64_t seq);
/* An `{asOfSeq, values}` block. */
void facts_take_projections(struct journal *journal, struct raw block);
/* The same, and whatever the log gains after that block is news. */
void facts_take_baseline(struct journal *journal, struct raw block);
