/* Carrying out what the console asks for. */
#include "app/state.h"
#include "backends/alert/notifier.h"
#include "backends/disk/look.h"

static void reply(struct app *app, const struct request *request)
{
	struct reply reply = {.wire_id = request->wire_id, .steer = request->steer};
	if (request->kind == KIND_APPROVAL) {
		reply.kind = request->intended == OUTCOME_APPROVED ? REPLY_APPROVE : REPLY_REJECT;
	} else if (request->intended == OUTCOME_DISMISSED) {
		reply.kind = REPLY_DISMISS;
	} else {
		reply.kind = REPLY_ANSWER;
		reply.answers = request->answers;
	}
	const struct host_port *host = &app->hosts[request->host->index];
	host->ops->reply(host->self, &reply);
}

static void command(struct app *app, const struct effect *effect)
{
	const struct host_port *host = &app->hosts[effect->host];
	host->ops->command(host->self,
			   &(struct host_command){effect->command, effect->session, effect->text});
}

static void hold(struct app *app, const struct request *request)
{
	const struct host_port *host = &app->hosts[request->host->index];
	host->ops->hold(host->self, request->wire_id, request->typing);
}

static void search(struct app *app, const struct request *request)
{
	const struct host_port *host = &app->hosts[request->host->index];
	host->ops->search(host->self, request->session->id);
}

static void look(struct app *app, const struct request *request)
{
	const struct risk_context context = console_risk_context(app->console, request);
	look_start(app->look, request, &context);
}

static void chime(struct app *app, const struct chime *chime)
{
	if (app->observer.ring != NULL) {
		app->observer.ring(app->observer.context);
	}
	if (notifier_is_audible(app->config.settings) &&
	    ledger_claim(app, chime->claim, chime->claim_ms)) {
		app->notifier.ops->chime(app->notifier.self, chime->sound, chime->single);
	}
}

static void announce(struct app *app, const struct happening *happening)
{
	if (app->observer.announce != NULL) {
		app->observer.announce(app->observer.context, happening);
	}
	app->notifier.ops->announce(app->notifier.self, happening);
}

static void run(struct app *app, struct effect *effect)
{
	switch (effect->kind) {
	case EFFECT_STORE:
		ledger_store(app, effect->entry);
		effect->entry = NULL;
		break;
	case EFFECT_RECORD:
		ledger_record(app, effect->request, effect->entry);
		break;
	case EFFECT_RETRACT:
		ledger_retract(app, effect->request);
		break;
	case EFFECT_TOLD:
		ledger_told(app, effect->request);
		break;
	case EFFECT_REPLY:
		reply(app, effect->request);
		break;
	case EFFECT_COMMAND:
		command(app, effect);
		break;
	case EFFECT_HOLD:
		hold(app, effect->request);
		break;
	case EFFECT_CLASSIFY:
		verdicts_request(app, effect->request);
		break;
	case EFFECT_FORGET:
		verdicts_forget(app, effect->request);
		break;
	case EFFECT_LOOK:
		look(app, effect->request);
		break;
	case EFFECT_SEARCH:
		search(app, effect->request);
		break;
	case EFFECT_CHIME:
		chime(app, &effect->chime);
		break;
	case EFFECT_SILENCE:
		app->notifier.ops->silence(app->notifier.self);
		break;
	case EFFECT_ANNOUNCE:
		if (effect->happening.kind == HAPPENING_SETTLED) {
			ledger_credit(app, effect->entry);
		}
		announce(app, &effect->happening);
		break;
	}
}

void effects_run(struct app *app)
{
	while (app->effects.count > 0) {
		struct effects batch = app->effects;
		app->effects = (struct effects){0};
		for (size_t i = 0; i < batch.count; i++) {
			run(app, &batch.items[i]);
		}
		effects_finish(&batch);
	}
}
