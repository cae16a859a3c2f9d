#include "backends/store/reader.h"

#include <stdlib.h>

#include "backends/store/database.h"

struct ledger_job {
	uv_work_t work;
	atomic_bool cancelled;
	struct strlist strings; /* copies of all that the thread reads */
	const char *state_folder;
	struct ledger_query query;
	struct ledger_page page;
	struct error error;
	bool worked;
	ledger_done *done;
	void *context;
};

static const char *keep(struct ledger_job *job, const char *text)
{
	if (!text) {
		return NULL;
	}
	strlist_add(&job->strings, text);
	return job->strings.items[job->strings.count - 1];
}

static void run(uv_work_t *work)
{
	struct ledger_job *job = work->data;
	struct store *store = store_open(job->state_folder, &job->error);

	if (store) {
		database_stop_on(store, &job->cancelled);
		job->worked = store_read(store, &job->query, &job->page, &job->error);
		store_close(store);
	}
}

static void report(uv_work_t *work, int status)
{
	struct ledger_job *job = work->data;

	if (status == 0 && !atomic_load(&job->cancelled)) {
		job->done(job->context, &job->page, job->worked ? NULL : job->error.message);
	}
	ledger_page_finish(&job->page);
	strlist_finish(&job->strings);
	free(job);
}

static struct ledger_job *start(void *self, const struct ledger_query *query, ledger_done *done,
				void *context)
{
	const struct store_reader *reader = self;
	struct ledger_job *job = xcalloc(1, sizeof(*job));

	job->work.data = job;
	atomic_init(&job->cancelled, false);
	job->state_folder = keep(job, reader->state_folder);
	job->query = *query;
	job->query.filter.id = keep(job, query->filter.id);
	job->query.filter.session = keep(job, query->filter.session);
	job->query.filter.text = keep(job, query->filter.text);
	job->done = done;
	job->context = context;
	uv_queue_work(reader->loop, &job->work, run, report);
	return job;
}

static void cancel(struct ledger_job *job)
{
	if (job) {
		atomic_store(&job->cancelled, true);
		uv_cancel((uv_req_t *)&job->work);
	}
}

struct ledger_port store_reader_port(struct store_reader *reader)
{
	return (struct ledger_port){.read = start, .cancel = cancel, .self = reader};
}
